// The engines of juliaview.h.
#include "common/api/engine.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/api/call.h"
#include "common/base/error.h"

static bool choose_machine(JvMachine *machine, JvEngineOptions options, JvError *error) {
    static const JvBackendChoice BACKENDS[] = {
        [JV_ENGINE_AUTO] = JV_BACKEND_AUTO,
        [JV_ENGINE_GPU] = JV_BACKEND_CUDA,
        [JV_ENGINE_CPU] = JV_BACKEND_CPU,
    };
    if ((unsigned)options.kind > JV_ENGINE_CPU)
        return jv_fail(error, JV_BAD_INPUT, "%d is not a JvEngineKind", (int)options.kind);
    if (options.threads < 0 || options.threads > JV_MAX_THREADS)
        return jv_fail(error, JV_BAD_INPUT, "threads: %d is not from 0 to %d", options.threads,
                       JV_MAX_THREADS);
    *machine = (JvMachine){
        .backend = BACKENDS[options.kind], .device = options.device, .threads = options.threads};
    return true;
}

static JvEngine *create(JvEngineOptions options, JvError *error) {
    JvMachine machine;
    JvError fallback;
    JvRenderer *renderer = choose_machine(&machine, options, error)
                               ? jv_renderer_open(&machine, &fallback, error)
                               : nullptr;
    if (!renderer)
        return nullptr;
    JvEngine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        jv_renderer_close(renderer);
        jv_fail(error, JV_FAILED, "there is not enough memory for an engine");
        return nullptr;
    }
    engine->renderer = renderer;
    engine->device = options.device;
    snprintf(engine->description, sizeof engine->description, "%s: %s%s%s",
             jv_renderer_on_gpu(renderer) ? "GPU" : "CPU", jv_renderer_describe(renderer),
             fallback.status == JV_OK ? "" : "; ", fallback.message);
    return engine;
}

JvEngine *jv_engine_create(const JvEngineOptions *options, JvError *error) {
    JvEngineOptions chosen = options ? *options : (JvEngineOptions){0};
    JvCall call = jv_call_enter(chosen.kind != JV_ENGINE_CPU);
    JvEngine *engine = create(chosen, &call.error);
    jv_call_leave(&call, engine != nullptr, error);
    return engine;
}

void jv_engine_destroy(JvEngine *engine) {
    if (!engine)
        return;
    JvCall call = jv_call_enter(jv_renderer_on_gpu(engine->renderer));
    jv_renderer_close(engine->renderer);
    free(engine);
    // What MPFR has cached for this thread would be lost when the thread ends.
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    jv_call_leave(&call, true, nullptr);
}

const char *jv_engine_describe(const JvEngine *engine) {
    return engine->description;
}
