// jv_render, into the host's memory.
#include <math.h>
#include <pthread.h>

#include "common/render/renderer.h"
#include "tests/api/fixture.h"
#include "tests/support/drawing.h"

enum { WIDTH = 48, HEIGHT = 32 };

typedef struct {
    uint32_t at[HEIGHT][WIDTH];
} Pixels;

static _Atomic int plans;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
void __real_jv_renderer_set_scene(JvRenderer *renderer, const JvScene *planned, bool draft);
void __wrap_jv_renderer_set_scene(JvRenderer *renderer, const JvScene *planned, bool draft);
void __wrap_jv_renderer_set_scene(JvRenderer *renderer, const JvScene *planned, bool draft) {
    plans++;
    __real_jv_renderer_set_scene(renderer, planned, draft);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static JvImage image_of(Pixels *pixels) {
    return (JvImage){.pixels = pixels, .width = WIDTH, .height = HEIGHT};
}

static Pixels render(const JvRenderOptions *options) {
    Pixels pixels;
    JvImage image = image_of(&pixels);
    if (!jv_render(engine, scene, &image, options, &error))
        fail_msg("%s", error.message);
    return pixels;
}

// As the program draws it, on a renderer with no history.
static void expect_picture(const Pixels *actual, const JvScene *of) {
    JV_LOCAL_SCENE(sized);
    jv_scene_copy(&sized, of);
    sized.size = (JvSize){WIDTH, HEIGHT};
    Drawing expected = drawing_afresh((JvMachine){.backend = JV_BACKEND_CPU}, &sized, (JvPass){0});
    for (int row = 0; row < HEIGHT; row++)
        assert_memory_equal(drawing_at(&expected, 0, row), actual->at[row], sizeof *actual->at);
    free(expected.pixels);
}

// For c = 0, |z| is squared at each step, so the count is log2(log 256 / log |z|).
static void counts_follow_the_formula_and_the_gaps_between_rows_are_kept(void **state) {
    (void)state;
    set("c", "0");
    set("center", "0.5i");
    set("radius", "2");
    double counts[HEIGHT][WIDTH + 3] = {{0}};
    JvImage image = {counts, WIDTH, HEIGHT, sizeof *counts, JV_PIXELS_COUNTS, false};
    assert_true(jv_render(engine, scene, &image, nullptr, &error));
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            double size = hypot((column - 23.5) / 8, 0.5 + (15.5 - row) / 8);
            double count = counts[row][column];
            assert_true(size < 1 ? isinf(count) : fabs(count - log2(log(256) / log(size))) < 0.01);
        }
        assert_true(counts[row][WIDTH] == 0 && counts[row][WIDTH + 2] == 0);
    }
    expect_setting("size", "1280x720");
}

static void only_a_changed_scene_or_size_is_planned_again(void **state) {
    (void)state;
    render(nullptr);
    plans = 0;
    set("c", "-0.80+0.156i");
    Pixels again = render(nullptr);
    assert_int_equal(plans, 0);
    expect_picture(&again, scene);

    const char *changes[][2] = {{"c", "i"}, {"offset", "0.5"}, {"samples", "1"}, {"power", "3"}};
    for (int i = 0; i < COUNT(changes); i++) {
        set(changes[i][0], changes[i][1]);
        Pixels changed = render(nullptr);
        expect_picture(&changed, scene);
    }
    Pixels narrow = {{{0}}};
    JvImage image = {&narrow, WIDTH / 2, HEIGHT, .pitch = sizeof *narrow.at};
    assert_true(jv_render(engine, scene, &image, nullptr, &error));
    assert_int_equal(narrow.at[0][WIDTH / 2], 0);
}

static void the_picture_after_a_draft_is_the_finished_one(void **state) {
    (void)state;
    set("c", "i");
    set("center", "i");
    set("radius", "1e-30");
    render(nullptr);
    set("center", "1e-31+i");
    render(&(JvRenderOptions){.draft = true});
    plans = 0;
    Pixels finished = render(nullptr);
    assert_int_equal(plans, 1);
    expect_picture(&finished, scene);
}

typedef struct {
    int calls;
    double share;
} Watch;

static bool cancel_at_third_call(double share, void *user) {
    Watch *watch = user;
    assert_true(share >= watch->share && share <= 1);
    watch->share = share;
    return ++watch->calls < 3;
}

static void a_picture_that_would_take_minutes_is_cancelled_and_the_engine_goes_on(void **state) {
    (void)state;
    set("set", "mandelbrot");
    set("center", "0.250000000000001");
    set("radius", "1e-26");
    set("arithmetic", "double");
    set("iterations", "2000000000");
    Pixels pixels;
    JvImage image = image_of(&pixels);
    Watch watch = {0};
    JvRenderOptions options = {.progress = cancel_at_third_call, .user = &watch};
    assert_false(jv_render(engine, scene, &image, &options, &error));
    assert_int_equal(error.status, JV_CANCELLED);
    assert_int_equal(watch.calls, 3);

    set("iterations", "100");
    pixels = render(nullptr);
    expect_picture(&pixels, scene);
}

static void expect_image_refused(JvImage image, const char *cause) {
    expect_refusal(jv_render(engine, scene, &image, nullptr, &error), cause);
}

static void an_image_that_cannot_be_filled_is_refused(void **state) {
    (void)state;
    double room[8];
    expect_image_refused((JvImage){nullptr, 1, .height = 1}, "NULL");
    expect_image_refused((JvImage){room, 0, .height = 1}, "0x1");
    expect_image_refused((JvImage){room, 1, .height = 65536}, "from 1 to 65535");
    expect_image_refused((JvImage){room, 4, 1, .pitch = 4}, "in bytes, from 16");
    expect_image_refused((JvImage){room, 1, 2, .pitch = (size_t)-4}, "in bytes");
    expect_image_refused((JvImage){room, 1, 2, 12, .format = JV_PIXELS_COUNTS}, "multiples of 8");
    expect_image_refused((JvImage){(char *)room + 1, 1, .height = 1}, "multiples of 4");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): it is wrong on purpose.
    expect_image_refused((JvImage){room, 1, 1, .format = (JvPixels)2}, "not a JvPixels");
    expect_image_refused((JvImage){room, 1, 1, .on_device = true}, "engine is on the CPU");
    expect_refusal(jv_render(nullptr, scene, nullptr, nullptr, &error), "the engine is NULL");
}

static void a_scene_that_planning_refuses_is_refused_each_time(void **state) {
    (void)state;
    render(nullptr);
    set("kernel", "textbook");
    set("iterations", "2000000");
    Pixels pixels;
    expect_image_refused(image_of(&pixels), "takes at most");
    expect_image_refused(image_of(&pixels), "takes at most");
}

static void an_engine_says_what_it_is_or_why_it_cannot_be(void **state) {
    (void)state;
    assert_contains(jv_engine_describe(engine), "CPU: 2 threads");
    expect_refusal(jv_engine_create(&(JvEngineOptions){.threads = -1}, &error), "threads");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): it is wrong on purpose.
    expect_refusal(jv_engine_create(&(JvEngineOptions){.kind = 3}, &error), "JvEngineKind");
}

typedef struct {
    JvScene *scene;
    Pixels pixels;
    bool rendered;
} Worker;

// Zooms from float through double to perturbation.
static void *work(void *argument) {
    Worker *worker = argument;
    JvEngine *own = jv_engine_create(&ON_CPU, nullptr);
    JvImage image = image_of(&worker->pixels);
    worker->rendered = true;
    for (int depth = 0; depth <= 40; depth += 8)
        worker->rendered &=
            jv_scene_set_number(worker->scene, "radius", pow(10, -depth), 0, nullptr) &&
            jv_render(own, worker->scene, &image, nullptr, nullptr);
    jv_engine_destroy(own);
    return nullptr;
}

static void two_threads_each_use_an_engine(void **state) {
    (void)state;
    const char *points[2] = {"i", "-i"};
    Worker workers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        workers[i].scene = jv_scene_create(nullptr);
        assert_true(jv_scene_set(workers[i].scene, "c", points[i], nullptr) &&
                    jv_scene_set(workers[i].scene, "center", points[i], nullptr));
        assert_int_equal(pthread_create(&threads[i], nullptr, work, &workers[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
        assert_true(workers[i].rendered);
        expect_picture(&workers[i].pixels, workers[i].scene);
        jv_scene_destroy(workers[i].scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(counts_follow_the_formula_and_the_gaps_between_rows_are_kept),
        API_TEST(only_a_changed_scene_or_size_is_planned_again),
        API_TEST(the_picture_after_a_draft_is_the_finished_one),
        API_TEST(a_picture_that_would_take_minutes_is_cancelled_and_the_engine_goes_on),
        API_TEST(an_image_that_cannot_be_filled_is_refused),
        API_TEST(a_scene_that_planning_refuses_is_refused_each_time),
        API_TEST(an_engine_says_what_it_is_or_why_it_cannot_be),
        API_TEST(two_threads_each_use_an_engine),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
