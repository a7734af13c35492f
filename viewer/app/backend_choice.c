// Changes the window's back end, and tells the user of it.
#include "viewer/app/backend_choice.h"

#include "viewer/terminal/terminal.h"

const char *backend_title(const JvJob *job) {
    return jv_backend_row(jv_job_backend(job))->title;
}

static void tell_of_backend(const JvJob *job, State *state) {
    state_tell(state, "%s: %s", backend_title(job), jv_job_describe(job));
}

void backend_use_next(JvJob *job, State *state) {
    JvBackendChoice current = jv_job_backend(job);
    JvError error;
    if (jv_job_use_backend(job, current == JV_BACKEND_CPU ? JV_BACKEND_BEST : current + 1, &error))
        tell_of_backend(job, state);
    else
        state_warn(state, error.message);
}

void backend_use_for_step(JvJob *job, State *state, JvBackendChoice asked,
                          JvBackendChoice asked_before) {
    JvBackendChoice wanted = asked == JV_BACKEND_AUTO ? jv_job_machine(job)->backend : asked;
    JvBackendChoice before = jv_job_backend(job);
    JvError error;
    bool had = jv_job_use_backend(job, wanted, &error);
    if (jv_job_backend(job) != before) {
        tell_of_backend(job, state);
    } else if (!had && asked != asked_before) {
        report("step %d is drawn on the CPU: %s", state->tour.step + 1, error.message);
        state_tell(state, "No GPU to use here, so the CPU draws this step");
    }
}

bool backend_tell_of_fallback(JvJob *job, State *state, bool drew) {
    bool on_cpu = jv_job_backend(job) == JV_BACKEND_CPU;
    JvError why;
    if (!(drew || on_cpu) || !jv_job_take_fallback(job, &why))
        return false;
    state_report(state, "%s: %s",
                 on_cpu ? "carrying on with the CPU" : "copying each frame through the host",
                 why.message);
    return true;
}
