// The bailout of a scene for which nobody has chosen one.
#include "common/scene/bailout.h"

#include <math.h>

#include "common/scene/extent.h"

// The smooth count takes the last step to be z^d alone. This far outside the set, c is at most a
// ten-thousandth of that, so the colours have no seams.
constexpr double ROOM = 100;

// Only powers 2 and 3 have a c that needs more than the default, and the most that one gets is 1e7.
double jv_bailout_automatic(const JvScene *scene) {
    double bound = jv_extent_bound(scene);
    return bound < JV_DEFAULT_BAILOUT ? JV_DEFAULT_BAILOUT : pow(10, ceil(log10(ROOM * bound)));
}

bool jv_bailout_is_chosen(const JvScene *scene) {
    return scene->bailout != JV_DEFAULT_BAILOUT && scene->bailout != jv_bailout_automatic(scene);
}
