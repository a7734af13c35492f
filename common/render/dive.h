// Zooms on for ever, steering onto the set by small pictures of counts.
//
// Outside the set, d^-count is a positive harmonic function. Such a function can change quickly
// only near the edge of its domain, and has no least value inside it. So a steep count, or a peak,
// proves that the set is near, in either plane and whether or not the set is connected.
#pragma once

#include "common/scene/view.h"

enum { JV_SURVEY_SIDE = 32, JV_SURVEY_MOST_CELLS = 8192 };

// The counts of a scene, with a cell for every `shrink` pixels each way and the top row first.
typedef struct {
    int shrink;
    JvSize size;
    double counts[JV_SURVEY_MOST_CELLS];
} JvSurvey;

typedef struct {
    JvScene surveyed; // The view in which `target` is a place.
    JvPoint target;
    bool has_target;
    bool lost;     // Nothing of the set was in view, so the dive backs out until there is.
    JvPoint fixed; // The place that the zoom is about,
    double rate;   // and its speed, in factors of e a second. Both change smoothly.
} JvDive;

// Chooses the cells for a picture of this size.
void jv_survey_lay_out(JvSurvey *survey, JvSize size);

// `aim` is the place on screen that the user wants to go to.
void jv_dive_start(JvDive *dive, const JvScene *scene, JvPoint aim);

// A dive is all zeros before its first start, and must be cleared at the end.
void jv_dive_clear(JvDive *dive);

// Chooses a point of the set near `aim`, from a survey of a scene that the dive has passed through.
void jv_dive_steer(JvDive *dive, const JvScene *surveyed, const JvSurvey *survey, JvPoint aim);

// Moves the scene for that much time. It slows to a halt rather than outrun its last survey.
// Returns false at the deepest zoom.
bool jv_dive_advance(JvDive *dive, JvScene *scene, JvPoint aim, double seconds);
