// The bailout of a scene for which nobody has chosen one.
#pragma once

#include "common/scene/scene.h"

// JV_DEFAULT_BAILOUT, unless the set reaches beyond that and so would count as escaped. Then it is
// a power of ten, well outside the set, that float can still hold.
double jv_bailout_automatic(const JvScene *scene);

// Whether the scene's bailout is neither that one nor the default.
bool jv_bailout_is_chosen(const JvScene *scene);
