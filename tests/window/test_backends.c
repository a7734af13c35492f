// Going from one back end to the next, with a make-believe GPU and pixel buffer that can fail.
#include "tests/support/unit.h"

#include "common/base/error.h"
#include "common/platform/platform.h"
#include "viewer/window/painter.h"

// The linker sends the calls to NAME here.
#define FAKE(type, name, ...)        \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

static struct {
    bool no_interop, gpu_dies;
    int allocations, pictures;
    JvRenderer *gpu;
    uint32_t pixels[64 * 36];
} fake;

JvRenderer *__real_jv_renderer_open(const JvMachine *machine, JvError *fallback, JvError *error);

// The GPU is played by a renderer on the CPU.
FAKE(JvRenderer *, jv_renderer_open, const JvMachine *machine, JvError *fallback, JvError *error) {
    JvMachine cpu = {.backend = JV_BACKEND_CPU, .threads = 1};
    JvRenderer *renderer = __real_jv_renderer_open(&cpu, fallback, error);
    if (machine->backend != JV_BACKEND_CPU)
        fake.gpu = renderer;
    return renderer;
}

FAKE(bool, jv_renderer_on_gpu, const JvRenderer *renderer) {
    return renderer == fake.gpu;
}

FAKE(bool, pixel_buffer_open_on_host, PixelBuffer *buffer, size_t bytes, JvError *error) {
    *buffer = (PixelBuffer){.bytes = bytes};
    fake.allocations++;
    return true;
}

FAKE(bool, pixel_buffer_open_shared, PixelBuffer *buffer, size_t bytes, int device,
     JvError *error) {
    *buffer = (PixelBuffer){0};
    if (fake.no_interop)
        return jv_fail(error, JV_FAILED, "the screen is on another GPU");
    *buffer = (PixelBuffer){.bytes = bytes, .interop = (JvInterop *)&fake};
    fake.allocations++;
    return true;
}

FAKE(void, pixel_buffer_close, PixelBuffer *buffer) {
    *buffer = (PixelBuffer){0};
}

FAKE(bool, pixel_buffer_map, PixelBuffer *buffer, JvTarget *target, JvError *error) {
    target->pixels = fake.pixels;
    return !(buffer->interop && fake.no_interop) || jv_fail(error, JV_FAILED, "it will not map");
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

FAKE(bool, pixel_buffer_unmap, PixelBuffer *buffer, JvError *error) {
    return true;
}

FAKE(void, picture_take, Picture *picture, GLuint buffer, const JvScene *scene, int shrink,
     bool whole) {
    fake.pictures += whole;
}

FAKE(void, picture_take_unseen, Picture *picture, GLuint buffer, const JvScene *scene) {
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, misc-unused-parameters)

static Painter painter;
static JvScene scene;

static int reset(void **state) {
    (void)state;
    memset(&fake, 0, sizeof fake);
    painter = (Painter){0};
    jv_scene_default(&scene);
    scene.size = (JvSize){64, 36};
    JvError error;
    return backends_open(&painter.backends, &(JvMachine){0}, &error) ? 0 : 1;
}

static int close_renderers(void **state) {
    (void)state;
    backends_close_renderers(&painter.backends);
    return 0;
}

// Works until there is a new whole picture, and checks which back end drew it.
static void assert_drawn_by(const char *name) {
    JvError error;
    double deadline = jv_seconds() + 60;
    for (int before = fake.pictures; fake.pictures == before;) {
        assert_in_range(painter_work(&painter, &scene, &error), PAINTER_WORKED, PAINTER_DREW);
        assert_true(jv_seconds() < deadline);
    }
    assert_string_equal(backends_name(&painter.backends), name);
}

static void assert_next_is(const char *name) {
    JvError error;
    assert_true(painter_use_backend(&painter, backends_next(&painter.backends), &error));
    assert_drawn_by(name);
}

static void the_back_ends_go_round_from_interop_to_copying_to_the_cpu(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    assert_next_is("CUDA (copy)");
    assert_next_is("CPU");
    assert_next_is("CUDA");
    assert_string_equal(painter.backends.news, "");
}

static void moving_c_allocates_and_registers_nothing(void **state) {
    (void)state;
    for (int frame = 1; frame <= 5; frame++) {
        snprintf(scene.c.re.text, sizeof scene.c.re.text, "%d", frame);
        assert_drawn_by("CUDA");
    }
    assert_int_equal(fake.allocations, 1);
}

static void without_interop_frames_are_copied_and_the_reason_is_told_once(void **state) {
    (void)state;
    fake.no_interop = true;
    assert_drawn_by("CUDA (copy)");
    assert_contains(painter.backends.news, "another GPU");
    painter.backends.news[0] = '\0';
    assert_next_is("CPU");
    assert_next_is("CUDA (copy)");
    assert_string_equal(painter.backends.news, "");
}

static void a_buffer_that_stops_mapping_leaves_the_gpu_in_use(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    fake.no_interop = true;
    scene.rotation = 10;
    assert_drawn_by("CUDA (copy)");
    assert_contains(painter.backends.news, "will not map");
}

static void when_the_gpu_dies_the_cpu_carries_on_for_good(void **state) {
    (void)state;
    assert_drawn_by("CUDA");
    fake.gpu_dies = true;
    scene.rotation = 10;
    assert_drawn_by("CPU");
    assert_contains(painter.backends.news, "watchdog");
    JvError error;
    assert_false(painter_use_backend(&painter, backends_next(&painter.backends), &error));
    assert_contains(error.message, "watchdog");
}

static void a_step_names_its_back_end_and_auto_is_the_best(void **state) {
    (void)state;
    JvError error;
    assert_true(painter_use_backend(&painter, JV_BACKEND_CPU, &error));
    assert_drawn_by("CPU");
    assert_true(painter_use_backend(&painter, JV_BACKEND_COPY, &error));
    assert_drawn_by("CUDA (copy)");
    assert_true(painter_use_backend(&painter, JV_BACKEND_AUTO, &error));
    assert_drawn_by("CUDA");
}

static void timed_frames_run_the_kernel_each_time_and_outlive_the_gpu(void **state) {
    (void)state;
    painter.timed = true;
    assert_drawn_by("CUDA");
    assert_false(painter.measured); // The first run of a kernel is not a fair one.
    JvError error;
    double deadline = jv_seconds() + 60;
    for (int frame = 0; frame < 6; frame++) {
        fake.gpu_dies = frame >= 3;
        memset(fake.pixels, 0, sizeof fake.pixels);
        for (painter.measured = false; !painter.measured && jv_seconds() < deadline;)
            painter_work(&painter, &scene, &error);
        assert_true(painter.measured && painter.frame.seconds[FRAME_KERNEL] > 0);
        assert_int_not_equal(fake.pixels[0], 0);
    }
    assert_string_equal(backends_name(&painter.backends), "CPU");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_back_ends_go_round_from_interop_to_copying_to_the_cpu,
                                        reset, close_renderers),
        cmocka_unit_test_setup_teardown(moving_c_allocates_and_registers_nothing, reset,
                                        close_renderers),
        cmocka_unit_test_setup_teardown(
            without_interop_frames_are_copied_and_the_reason_is_told_once, reset, close_renderers),
        cmocka_unit_test_setup_teardown(a_buffer_that_stops_mapping_leaves_the_gpu_in_use, reset,
                                        close_renderers),
        cmocka_unit_test_setup_teardown(when_the_gpu_dies_the_cpu_carries_on_for_good, reset,
                                        close_renderers),
        cmocka_unit_test_setup_teardown(a_step_names_its_back_end_and_auto_is_the_best, reset,
                                        close_renderers),
        cmocka_unit_test_setup_teardown(timed_frames_run_the_kernel_each_time_and_outlive_the_gpu,
                                        reset, close_renderers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
