// Moves the lecturer's place in a tour.
#include "viewer/app/lesson.h"

#include <stdio.h>

#include "common/settings/settings.h"

bool lesson_is_left(const Lesson *lesson, const JvScene *scene) {
    return lesson->phase == LESSON_RESTING && lesson->known &&
           (jv_settings_differing(scene, &lesson->scene) & ~jv_setting_named("size"));
}

// The tour may have lost steps since the number was noted.
void lesson_recall(Lesson *lesson, int step) {
    int last_step = lesson->count > 0 ? lesson->count - 1 : 0;
    lesson->last = lesson->step;
    lesson->step = step < last_step ? step : last_step;
    lesson->phase = lesson->count > 0 ? LESSON_RECALLING : LESSON_RESTING;
    lesson->known = false;
}

void lesson_go(Lesson *lesson, int step, Pace pace) {
    lesson_recall(lesson, step);
    lesson->phase = LESSON_DEPARTING;
    lesson->pace = pace;
}

bool lesson_turn(Lesson *lesson, const JvScene *scene, int direction) {
    if (lesson->count == 0)
        return false;
    int next = lesson->step + direction;
    bool exists = next >= 0 && next < lesson->count;
    if (lesson_is_left(lesson, scene) && (direction < 0 || !exists))
        lesson_go(lesson, lesson->step, PACE_RETURN);
    else if (exists)
        lesson_go(lesson, next, direction < 0 ? PACE_RETURN : PACE_TRAVEL);
    else
        return false;
    return true;
}

StepLabel lesson_label(const Lesson *lesson) {
    StepLabel label = {""};
    if (lesson->count > 0)
        snprintf(label.text, sizeof label.text, "%d/%d", lesson->step + 1, lesson->count);
    return label;
}
