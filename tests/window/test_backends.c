// Going from one back end to the next, with a GPU and a PBO that are fakes and that can fail.
#include "tests/support/unit.h"

#include "common/base/error.h"
#include "common/platform/platform.h"
#include "tests/support/scene_set.h"
#include "viewer/window/viewport.h"

// The linker sends the calls to NAME here.
#define FAKE(type, name, ...)        \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

static struct {
    bool no_interop, gpu_dies, gpu_full;
    int allocations, pictures, renderers;
    JvRenderer *gpu;
    uint32_t pixels[64 * 36];
} fake;

static Viewport viewport;

static bool uses_interop(void) {
    return jv_backend_row(jv_job_backend(viewport.job))->uses_interop;
}

JvRenderer *__real_jv_renderer_open(const JvMachine *machine, JvError *error);

// The GPU is played by a renderer on the CPU.
FAKE(JvRenderer *, jv_renderer_open, const JvMachine *machine, JvError *error) {
    if (machine->backend != JV_BACKEND_CPU && fake.gpu_full) {
        jv_fail(error, JV_FAILED, "the GPU is full");
        return nullptr;
    }
    fake.renderers++;
    JvMachine cpu = {.backend = JV_BACKEND_CPU, .threads = 1};
    JvRenderer *renderer = __real_jv_renderer_open(&cpu, error);
    if (machine->backend != JV_BACKEND_CPU)
        fake.gpu = renderer;
    return renderer;
}

FAKE(bool, jv_renderer_on_gpu, const JvRenderer *renderer) {
    return renderer == fake.gpu;
}

FAKE(bool, pbo_open, Pbo *pbo, size_t bytes, const JvInterop *interop, int device, JvError *error) {
    *pbo = (Pbo){0};
    if (uses_interop() && fake.no_interop)
        return jv_fail(error, JV_FAILED, "the screen is on another GPU");
    *pbo = (Pbo){.bytes = bytes, .interop = interop};
    fake.allocations++;
    return true;
}

FAKE(bool, pbo_map, Pbo *pbo, JvTarget *target, JvError *error) {
    target->pixels = fake.pixels;
    return !(uses_interop() && fake.no_interop) || jv_fail(error, JV_FAILED, "it will not map");
}

// NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them.
typeof(jv_renderer_draw) __real_jv_renderer_draw;

FAKE(JvProgress, jv_renderer_draw, JvRenderer *renderer, JvTarget target, double seconds,
     JvError *error) {
    if (renderer != fake.gpu || !fake.gpu_dies)
        return __real_jv_renderer_draw(renderer, target, seconds, error);
    fake.gpu = nullptr; // It is about to be closed.
    jv_fail(error, JV_FAILED, "the watchdog bit");
    return JV_PROGRESS_FAILED;
}

FAKE(bool, pbo_unmap, Pbo *pbo, JvError *error) {
    return true;
}

FAKE(GLuint, display_texture_for, Display *display, const JvScene *scene, int shrink, bool whole,
     bool shown) {
    fake.pictures += whole && shown;
    return 0;
}

static void bind_no_buffer(GLenum binding, GLuint buffer) {
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, misc-unused-parameters)

static JvScene scene;
static ViewportRequest request;
static JvError why; // Of a fallback.

static int reset(void **state) {
    (void)state;
    glBindBuffer = bind_no_buffer; // GLEW sets this pointer only when there is a context.
    memset(&fake, 0, sizeof fake);
    memset(&viewport, 0, sizeof viewport);
    jv_scene_default(&scene);
    scene.size = (JvSize){64, 36};
    request = (ViewportRequest){.scene = &scene};
    viewport_attach(&viewport, jv_job_open(&(JvMachine){0}, JV_FALL_BACK_ALWAYS, &why));
    return viewport.job ? 0 : 1;
}

static int close_job(void **state) {
    (void)state;
    jv_job_close(viewport.job);
    // There is no GL context for viewport_close.
    jv_scene_clear(&viewport.scene);
    jv_scene_clear(&viewport.accepted);
    for (LayerIndex i = 0; i < LAYER_COUNT; i++)
        jv_scene_clear(&viewport.display.layers[i].scene);
    return 0;
}

// Works until there is a new whole picture, and checks which back end drew it.
static void assert_drawn_by(const char *name) {
    JvError error;
    double deadline = jv_seconds() + 60;
    for (int before = fake.pictures; fake.pictures == before;) {
        Outcome outcome = viewport_work(&viewport, &request, &error).outcome;
        assert_in_range(outcome, OUTCOME_NOTHING_NEW, OUTCOME_DREW);
        assert_true(jv_seconds() < deadline);
    }
    assert_string_equal(jv_backend_row(jv_job_backend(viewport.job))->title, name);
}

static void assert_choice_gives(JvBackendChoice choice, const char *name) {
    JvError error;
    assert_true(jv_job_use_backend(viewport.job, choice, &error));
    assert_drawn_by(name);
}

static void assert_fell_back_for(const char *reason) {
    assert_true(jv_job_take_fallback(viewport.job, &why));
    assert_contains(why.message, reason);
}

static void the_back_ends_go_round_from_interop_to_copying_to_the_cpu(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    assert_choice_gives(JV_BACKEND_COPY, "CUDA (copy)");
    assert_choice_gives(JV_BACKEND_CPU, "CPU");
    assert_choice_gives(JV_BACKEND_CUDA, "CUDA");
    assert_false(jv_job_take_fallback(viewport.job, &why));
    assert_int_equal(fake.renderers, 2); // Each device is opened once.
}

static void moving_c_allocates_and_registers_nothing(void **state) {
    (void)state;
    for (int frame = 1; frame <= 5; frame++) {
        jv_decimal_from_double(&scene.c.re, frame);
        assert_drawn_by("CUDA");
    }
    assert_int_equal(fake.allocations, 1);
}

static void without_interop_frames_are_copied_and_the_reason_is_told_once(void **state) {
    (void)state;
    fake.no_interop = true;
    assert_drawn_by("CUDA (copy)");
    assert_fell_back_for("another GPU");
    assert_choice_gives(JV_BACKEND_CPU, "CPU");
    assert_choice_gives(JV_BACKEND_CUDA, "CUDA (copy)");
    assert_false(jv_job_take_fallback(viewport.job, &why));
}

static void a_buffer_that_stops_mapping_leaves_the_gpu_in_use(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    fake.no_interop = true;
    scene.rotation = 10;
    assert_drawn_by("CUDA (copy)");
    assert_fell_back_for("will not map");
}

static void when_the_gpu_dies_the_cpu_carries_on_for_good(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    fake.gpu_dies = true;
    scene.rotation = 10;
    assert_drawn_by("CPU");
    assert_fell_back_for("watchdog");
    JvError error;
    assert_false(jv_job_use_backend(viewport.job, JV_BACKEND_CUDA, &error));
    assert_contains(error.message, "watchdog");
}

static void a_step_names_its_back_end_and_auto_is_the_best(void **state) {
    (void)state;
    assert_choice_gives(JV_BACKEND_CPU, "CPU");
    assert_choice_gives(JV_BACKEND_COPY, "CUDA (copy)");
    assert_choice_gives(JV_BACKEND_AUTO, "CUDA");
}

static void when_a_second_job_loses_the_gpu_the_first_leaves_it_too(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    JvError error;
    JvJob *second = jv_job_open_beside(viewport.job, &error);
    fake.gpu_dies = true;
    assert_true(jv_job_plan_all(second, &scene, false, nullptr, &error));
    assert_true(jv_job_draw_all(second, &(JvPass){0}, (JvTarget){0}, nullptr, &error));
    jv_job_close(second);
    assert_drawn_by("CPU");
    assert_fell_back_for("watchdog");
}

static void when_a_second_job_cannot_follow_to_the_gpu_both_fall_back(void **state) {
    (void)state;
    assert_choice_gives(JV_BACKEND_CPU, "CPU");
    JvError error;
    JvJob *second = jv_job_open_beside(viewport.job, &error);
    assert_choice_gives(JV_BACKEND_CUDA, "CUDA");
    fake.gpu_full = true;
    assert_true(jv_job_follow(second, viewport.job, &error));
    jv_job_close(second);
    assert_drawn_by("CPU");
    assert_fell_back_for("full");
}

static void a_refused_scene_is_refused_again_straight_after_the_revert(void **state) {
    (void)state;
    scene_set(&scene, "c = 1"); // Every orbit is short.
    scene.iterations = JV_MAX_ITERATIONS;
    assert_drawn_by("CUDA");
    for (int i = 0; i < 2; i++) {
        JvError error;
        scene.kernel = JV_KERNEL_BOOK;
        assert_int_equal(viewport_work(&viewport, &request, &error).outcome, OUTCOME_REFUSED);
        viewport_revert(&viewport, &scene);
        assert_int_equal(scene.kernel, JV_KERNEL_AUTO);
    }
}

static void timed_frames_run_the_kernel_each_time_and_outlive_the_gpu(void **state) {
    (void)state;
    request.timed = true;
    JvError error;
    double deadline = jv_seconds() + 60;
    while (fake.pictures == 0) { // The first run of a kernel is not a fair one.
        assert_false(viewport_work(&viewport, &request, &error).measured);
        assert_true(jv_seconds() < deadline);
    }
    for (int frame = 0; frame < 6; frame++) {
        fake.gpu_dies = frame >= 3;
        memset(fake.pixels, 0, sizeof fake.pixels);
        ViewportResult result = {0};
        while (!result.measured && jv_seconds() < deadline)
            result = viewport_work(&viewport, &request, &error);
        assert_true(result.measured && result.time.seconds[FRAME_KERNEL] > 0);
        assert_int_not_equal(fake.pixels[0], 0);
        assert_int_equal(jv_job_backend(viewport.job),
                         frame < 3 ? JV_BACKEND_CUDA : JV_BACKEND_CPU);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_back_ends_go_round_from_interop_to_copying_to_the_cpu,
                                        reset, close_job),
        cmocka_unit_test_setup_teardown(moving_c_allocates_and_registers_nothing, reset, close_job),
        cmocka_unit_test_setup_teardown(
            without_interop_frames_are_copied_and_the_reason_is_told_once, reset, close_job),
        cmocka_unit_test_setup_teardown(a_buffer_that_stops_mapping_leaves_the_gpu_in_use, reset,
                                        close_job),
        cmocka_unit_test_setup_teardown(when_the_gpu_dies_the_cpu_carries_on_for_good, reset,
                                        close_job),
        cmocka_unit_test_setup_teardown(a_step_names_its_back_end_and_auto_is_the_best, reset,
                                        close_job),
        cmocka_unit_test_setup_teardown(when_a_second_job_loses_the_gpu_the_first_leaves_it_too,
                                        reset, close_job),
        cmocka_unit_test_setup_teardown(when_a_second_job_cannot_follow_to_the_gpu_both_fall_back,
                                        reset, close_job),
        cmocka_unit_test_setup_teardown(a_refused_scene_is_refused_again_straight_after_the_revert,
                                        reset, close_job),
        cmocka_unit_test_setup_teardown(timed_frames_run_the_kernel_each_time_and_outlive_the_gpu,
                                        reset, close_job),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
