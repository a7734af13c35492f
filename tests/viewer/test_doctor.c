// Runs doctor on made-up machines, which have two GPUs and no display.
#include <stdio.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/render/renderer.h"
#include "tests/support/unit.h"
#include "viewer/commands/commands.h"
#include "viewer/gl/context.h"

static bool cpu_works, gpu_works[2];
static char printed[4096];

static void versions(int runtime[2], int driver[2]) {
    runtime[0] = driver[0] = 13;
    runtime[1] = driver[1] = 0;
}

static int count_devices(JvError *) {
    return 2;
}

static bool describe(int device, char *text, size_t size, JvError *) {
    snprintf(text, size, "Test Card %d", device);
    return true;
}

static bool self_test(int device, JvError *error) {
    return gpu_works[device] || jv_fail(error, JV_FAILED, "no kernel");
}

static const JvGpuFunctions GPU = {.versions = versions,
                                   .count_devices = count_devices,
                                   .describe = describe,
                                   .self_test = self_test};

// The linker sends uses of NAME to __wrap_NAME, and calls to __real_NAME to NAME.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const JvBackend __wrap_jv_cuda_backend = {.gpu = &GPU};
// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
typeof(context_open) __wrap_context_open;
typeof(jv_renderer_open) __wrap_jv_renderer_open, __real_jv_renderer_open;
// NOLINTEND(readability-redundant-parentheses)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

bool __wrap_context_open(JvSize size, bool visible, JvError *error) {
    (void)size, (void)visible;
    return jv_fail(error, JV_FAILED, "no display");
}

// The CPU draws on behalf of the GPUs.
JvRenderer *__wrap_jv_renderer_open(const JvMachine *machine, JvError *error) {
    if (machine->backend == JV_BACKEND_CPU && !cpu_works) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    return __real_jv_renderer_open(&(JvMachine){.backend = JV_BACKEND_CPU}, error);
}

// Returns its exit status, and leaves its report in `printed`.
static int run_doctor(void) {
    FILE *capture = tmpfile();
    require(capture != nullptr);
    fflush(stdout);
    int usual_output = dup(STDOUT_FILENO);
    require(usual_output >= 0);
    dup2(fileno(capture), STDOUT_FILENO);
    static const Request request;
    int status = command_doctor(&request);
    dup2(usual_output, STDOUT_FILENO);
    close(usual_output);
    assert_int_equal(fseek(capture, 0, SEEK_SET), 0);
    printed[fread(printed, 1, sizeof printed - 1, capture)] = '\0';
    fclose(capture);
    return status;
}

static void a_broken_gpu_does_not_hide_the_next(void **state) {
    (void)state;
    cpu_works = gpu_works[1] = true;
    gpu_works[0] = false;
    assert_int_equal(run_doctor(), 0);
    assert_contains(printed, "GPU 0    problem: no kernel\n");
    assert_contains(printed, "GPU 1    Test Card 1\n");
    assert_contains(printed, "GPU 1    ok: adds two vectors");
    assert_contains(printed, "Interop  not tried");
    assert_contains(printed, "can draw with the GPU, into files only");
}

static void it_fails_only_if_nothing_can_draw(void **state) {
    (void)state;
    cpu_works = true;
    gpu_works[0] = gpu_works[1] = false;
    assert_int_equal(run_doctor(), 0);
    assert_contains(printed, "can draw with the CPU");
    cpu_works = false;
    assert_int_equal(run_doctor(), 1);
    assert_contains(printed, "CPU      problem: out of memory\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_gpu_does_not_hide_the_next),
        cmocka_unit_test(it_fails_only_if_nothing_can_draw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
