// Zooms on for ever, steering onto the set by small pictures of counts.
#include "common/render/dive.h"

#include "common/render/pass.h"

#include <math.h>

constexpr double RATE = 1.2; // A factor of ten in two seconds.
constexpr double BACKING_RATE = -2.5;
constexpr double REACH = 1.4;          // How far a survey is trusted, in factors of e.
constexpr double EASING_SECONDS = 0.2; // In which speed and direction take up a change.
constexpr double LONGEST_FRAME = 0.1;
constexpr double FARTHEST_TARGET = 100; // In radii.

// Slopes are in halvings of d^-count from a cell to the next. At 1, Harnack's inequality puts the
// set within three cells. Thin dust is never that steep, so a share of the steepest does too.
constexpr double STEEP = 1;
constexpr double STEEP_SHARE = 0.7;
constexpr double FLAT = 0.25;

// How many radii out of its way the dive goes to halve the steps that lie ahead. That keeps it from
// the edges of interiors and from parabolic valleys, where counts grow without end.
constexpr double DETOUR = 0.06;

// And how far it goes for a place with detail all around, rather than a lone tip.
constexpr double DETOUR_FOR_DETAIL = 0.5;
enum { SURROUNDINGS = 4 }; // In cells, each way.

void jv_survey_lay_out(JvSurvey *survey, JvSize size) {
    survey->shrink = (int)fmax(0, fmin(size.width, size.height) / JV_SURVEY_SIDE - 1);
    do {
        int shrink = ++survey->shrink;
        survey->size = jv_pass_size(size, shrink);
    } while ((long)survey->size.width * survey->size.height > JV_SURVEY_MOST_CELLS);
}

static double distance(JvPoint a, JvPoint b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static JvPoint between(JvPoint from, JvPoint to, double share) {
    return (JvPoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

// A survey of quite another view has no target to offer, and `otherwise` stands in.
static JvPoint target_in(const JvDive *dive, JvViewTransform transform, JvPoint otherwise) {
    JvPoint p = dive->target;
    JvPoint place = {transform.factor.x * p.x - transform.factor.y * p.y + transform.shift.x,
                     transform.factor.x * p.y + transform.factor.y * p.x + transform.shift.y};
    return dive->has_target && distance(place, otherwise) < FARTHEST_TARGET ? place : otherwise;
}

// At the very edge, half of what the dive finds would be off screen.
static JvPoint within_view(JvPoint aim, JvSize size) {
    JvPoint corner = jv_view_point(size, 0.9 * size.width, 0.1 * size.height);
    return (JvPoint){fmax(-corner.x, fmin(aim.x, corner.x)),
                     fmax(-corner.y, fmin(aim.y, corner.y))};
}

static bool is_on_border(const JvSurvey *survey, int cell) {
    int column = cell % survey->size.width;
    int row = cell / survey->size.width;
    return column == 0 || row == 0 || column == survey->size.width - 1 ||
           row == survey->size.height - 1;
}

// How far a cell stands above its lowest neighbour. 0 for the border and the interior.
static double slope_at(const JvSurvey *survey, int cell, int power) {
    const double *count = &survey->counts[cell];
    if (is_on_border(survey, cell) || isinf(*count))
        return 0;
    int width = survey->size.width;
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a cell off the border has all neighbours.
    double lowest = fmin(fmin(count[-1], count[1]), fmin(count[-width], count[width]));
    double highest = fmax(fmax(count[-1], count[1]), fmax(count[-width], count[width]));
    return fmax((*count - lowest) * log2(power), isinf(highest) ? STEEP : 0);
}

// The share of the cells about this one that are steep.
static double detail_at(const JvSurvey *survey, int cell, int power) {
    int width = survey->size.width;
    int steep = 0;
    for (int down = -SURROUNDINGS; down <= SURROUNDINGS; down += 2) {
        for (int right = -SURROUNDINGS; right <= SURROUNDINGS; right += 2) {
            int column = cell % width + right;
            int row = cell / width + down;
            if (column >= 0 && row >= 0 && column < width && row < survey->size.height)
                steep += slope_at(survey, row * width + column, power) >= STEEP;
        }
    }
    return steep / pow(SURROUNDINGS + 1, 2);
}

typedef struct {
    double steepest, lowest_count;
    bool has_peak;
} Relief;

static Relief relief_of(const JvSurvey *survey, int power) {
    Relief relief = {.lowest_count = INFINITY};
    int peak = 0;
    for (int cell = 0; cell < survey->size.width * survey->size.height; cell++) {
        relief.steepest = fmax(relief.steepest, slope_at(survey, cell, power));
        relief.lowest_count = fmin(relief.lowest_count, survey->counts[cell]);
        if (survey->counts[cell] > survey->counts[peak])
            peak = cell;
    }
    // In a view that is all but flat, a peak is only rounding.
    relief.has_peak = !is_on_border(survey, peak) && relief.steepest > FLAT / 16;
    return relief;
}

void jv_dive_start(JvDive *dive, const JvScene *scene, JvPoint aim) {
    jv_dive_clear(dive);
    *dive = (JvDive){.target = aim, .fixed = aim};
    jv_scene_copy(&dive->surveyed, scene);
}

void jv_dive_clear(JvDive *dive) {
    jv_scene_clear(&dive->surveyed);
}

// A survey's cells may reach a little past the edges of its scene.
static JvPoint place_of(const JvSurvey *survey, int cell, JvSize size) {
    int row = cell / survey->size.width;
    double right = cell % survey->size.width + 0.5 - survey->size.width / 2.0;
    double down = row + 0.5 - survey->size.height / 2.0;
    return jv_view_point(size, size.width / 2.0 + right * survey->shrink,
                         size.height / 2.0 + down * survey->shrink);
}

void jv_dive_steer(JvDive *dive, const JvScene *surveyed, const JvSurvey *survey, JvPoint aim) {
    aim = within_view(aim, surveyed->size);
    // Leaning towards the last target keeps the dive from wavering between two.
    JvPoint preferred =
        between(aim, target_in(dive, jv_view_transform(&dive->surveyed, surveyed), aim), 0.5);
    int power = surveyed->power;
    Relief relief = relief_of(survey, power);
    jv_scene_copy(&dive->surveyed, surveyed);
    dive->lost = relief.steepest < FLAT && !relief.has_peak;
    dive->has_target = !dive->lost;
    if (dive->lost)
        return;

    double least_cost = INFINITY;
    for (int cell = 0; cell < survey->size.width * survey->size.height; cell++) {
        if (slope_at(survey, cell, power) < fmin(STEEP, STEEP_SHARE * relief.steepest))
            continue;
        JvPoint place = place_of(survey, cell, surveyed->size);
        double ahead = survey->counts[cell] - relief.lowest_count;
        double cost = distance(place, preferred) + DETOUR * log2(ahead + 16);
        if (cost - DETOUR_FOR_DETAIL >= least_cost)
            continue;
        cost -= DETOUR_FOR_DETAIL * detail_at(survey, cell, power);
        if (cost < least_cost) {
            least_cost = cost;
            dive->target = place;
        }
    }
}

bool jv_dive_advance(JvDive *dive, JvScene *scene, JvPoint aim, double seconds) {
    seconds = fmin(seconds, LONGEST_FRAME);
    aim = within_view(aim, scene->size);
    JvViewTransform transform = jv_view_transform(&dive->surveyed, scene);
    // A zoom about a place beyond the target draws the target towards the aim.
    JvPoint fixed = between(aim, target_in(dive, transform, aim), 2);
    double easing = 1 - exp(-seconds / EASING_SECONDS);
    dive->fixed = between(dive->fixed, fixed, easing);
    dive->rate += easing * ((dive->lost ? BACKING_RATE : RATE) - dive->rate);

    double gone = fabs(log(hypot(transform.factor.x, transform.factor.y)));
    double trust = fmax(0, fmin(1, 2 - 2 * gone / REACH));
    return jv_view_zoom(scene, exp(trust * dive->rate * seconds), dive->fixed);
}
