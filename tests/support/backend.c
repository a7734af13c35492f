// Runs one list of tests on every back end.
#include "tests/support/backend.h"

static const struct {
    const char *name;
    JvMachine machine;
} backends[] = {
    {"portable", {.backend = JV_BACKEND_CPU, .threads = 1, .vectors = JV_VECTORS_PORTABLE}},
    {"AVX2", {.backend = JV_BACKEND_CPU, .threads = 1, .vectors = JV_VECTORS_AVX2}},
    {"AVX-512", {.backend = JV_BACKEND_CPU, .threads = 1, .vectors = JV_VECTORS_AVX512}},
    {"CUDA", {.backend = JV_BACKEND_CUDA}},
};

static JvMachine machine;
static JvRenderer *renderer;

int backend_run_each(const struct CMUnitTest *tests, int count) {
    int failures = 0;
    for (int i = 0; i < COUNT(backends); i++) {
        JvError error;
        machine = backends[i].machine;
        renderer = jv_renderer_open(&machine, &error);
        print_message("%s: %s\n", backends[i].name,
                      renderer ? jv_renderer_describe(renderer) : error.message);
        // cmocka's own macro takes only an array.
        failures +=
            _cmocka_run_group_tests(backends[i].name, tests, (size_t)count, nullptr, nullptr);
        jv_renderer_close(renderer);
    }
    return failures;
}

JvRenderer *backend_renderer(void) {
    if (!renderer)
        skip();
    return renderer;
}

JvMachine backend_machine(void) {
    backend_renderer();
    return machine;
}

// Portable vectors need not fuse multiply-adds, so they are held to other thread counts only.
JvRenderer *backend_open_twin(void) {
    JvMachine twin = {.backend = JV_BACKEND_CPU, .threads = 3, .vectors = JV_VECTORS_AVX2};
    if (backend_machine().vectors == JV_VECTORS_PORTABLE)
        twin.vectors = JV_VECTORS_PORTABLE;
    JvError error;
    JvRenderer *cpu = jv_renderer_open(&twin, &error);
    if (!cpu)
        skip();
    return cpu;
}
