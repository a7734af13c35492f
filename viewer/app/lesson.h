// The lecturer's place in a tour. Keys move it, and the Guide then brings the scene there.
#pragma once

#include "common/scene/scene.h"

typedef enum {
    LESSON_RESTING,
    LESSON_RECALLING, // The step's scene is being worked out, but the view stays where it is.
    LESSON_DEPARTING, // The same, and then the view goes there.
    LESSON_FLYING,
} LessonPhase;

typedef enum { PACE_TRAVEL, PACE_RETURN, PACE_CUT } Pace;

// All zeros is no tour.
typedef struct {
    int count; // Of steps.
    int step;  // The one that the view is at, has left, or is on its way to. From 0.
    int last;  // The one before the latest move.
    LessonPhase phase;
    Pace pace;
    JvScene scene; // The step's, if `known`.
    bool known;
} Lesson;

// Whether the lecturer has left the step. The size is the window's, and does not count.
bool lesson_is_left(const Lesson *lesson, const JvScene *scene);

void lesson_go(Lesson *lesson, int step, Pace pace);

// Takes the step as the present one, and leaves the view alone.
void lesson_recall(Lesson *lesson, int step);

// Goes on (1) or back (-1). A step that was left comes first on the way back, and is the way on
// where there is no other. Returns false if there is nowhere to go.
bool lesson_turn(Lesson *lesson, const JvScene *scene, int direction);

// Such as "7/23", or empty if there is no tour.
typedef struct {
    char text[24];
} StepLabel;

StepLabel lesson_label(const Lesson *lesson);
