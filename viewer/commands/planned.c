// Opens a renderer and plans a scene.
#include "viewer/commands/planned.h"

#include <math.h>
#include <stdatomic.h>

#include "viewer/terminal/report.h"

void planned_report_fallback(const JvError *why) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    if (why->status != JV_OK && !atomic_flag_test_and_set(&reported))
        report("drawing on the CPU: %s", why->message);
}

JvRenderer *planned_renderer(const JvMachine *machine, const JvScene *scene, JvError *error) {
    JvError fallback;
    JvRenderer *renderer = jv_renderer_open(machine, &fallback, error);
    if (!renderer)
        return nullptr;
    jv_renderer_set_scene(renderer, scene);
    if (jv_renderer_plan(renderer, INFINITY, error) != JV_PROGRESS_DONE) {
        jv_renderer_close(renderer);
        return nullptr;
    }
    planned_report_fallback(&fallback);
    return renderer;
}
