// jv_render into a real GPU's memory, beside a program that uses CUDA itself.
#include <cuda_runtime_api.h>
#include <pthread.h>

#include "common/juliaview.h"
#include "cuda/backend.h"
#include "tests/support/unit.h"

enum { WIDTH = 101, HEIGHT = 67, UNTOUCHED = 0xfe };

static JvEngine *engine; // NULL where there is no GPU.
static JvScene *scene;

static void need_gpu(void) {
    if (!engine)
        skip();
}

static JvImage image_at(void *pixels, size_t pitch, JvPixels format, bool on_device) {
    return (JvImage){pixels, WIDTH, HEIGHT, pitch, format, on_device};
}

static void expect_as_on_host(JvPixels format, size_t pixel_bytes) {
    enum { PITCH = 1024 };
    static alignas(double) unsigned char expected[HEIGHT][PITCH], actual[HEIGHT][PITCH];
    memset(expected, UNTOUCHED, sizeof expected);
    JvImage host = image_at(expected, PITCH, format, false);
    assert_true(jv_render(engine, scene, &host, nullptr, nullptr));
    assert_int_equal(expected[0][WIDTH * pixel_bytes], UNTOUCHED);

    void *memory = nullptr;
    assert_int_equal(cudaMalloc(&memory, sizeof actual), cudaSuccess);
    assert_int_equal(cudaMemset(memory, UNTOUCHED, sizeof actual), cudaSuccess);
    JvImage device = image_at(memory, PITCH, format, true);
    assert_true(jv_render(engine, scene, &device, nullptr, nullptr));
    assert_int_equal(cudaMemcpy(actual, memory, sizeof actual, cudaMemcpyDeviceToHost),
                     cudaSuccess);
    assert_int_equal(cudaFree(memory), cudaSuccess);
    assert_memory_equal(expected, actual, sizeof actual);
}

static void device_memory_gets_what_host_memory_gets_and_its_gaps_are_kept(void **state) {
    (void)state;
    need_gpu();
    expect_as_on_host(JV_PIXELS_RGBA, 4);
    expect_as_on_host(JV_PIXELS_COUNTS, sizeof(double));
}

static void managed_memory_can_be_read_as_soon_as_the_call_returns(void **state) {
    (void)state;
    need_gpu();
    uint32_t expected[HEIGHT][WIDTH];
    void *memory = nullptr;
    assert_int_equal(cudaMallocManaged(&memory, sizeof expected, cudaMemAttachGlobal), cudaSuccess);
    JvImage host = image_at(expected, 0, JV_PIXELS_RGBA, false);
    JvImage managed = image_at(memory, 0, JV_PIXELS_RGBA, true);
    assert_true(jv_render(engine, scene, &host, nullptr, nullptr));
    assert_true(jv_render(engine, scene, &managed, nullptr, nullptr));
    assert_memory_equal(expected, memory, sizeof expected);
    assert_int_equal(cudaFree(memory), cudaSuccess);
}

static void host_memory_passed_as_the_devices_is_refused_and_cuda_lives_on(void **state) {
    (void)state;
    need_gpu();
    uint32_t pixels[HEIGHT][WIDTH];
    JvImage image = image_at(pixels, 0, JV_PIXELS_RGBA, true);
    JvError error;
    assert_false(jv_render(engine, scene, &image, nullptr, &error));
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_contains(error.message, "not in GPU 0's memory");
    expect_as_on_host(JV_PIXELS_RGBA, 4);
}

typedef struct {
    uint32_t pixels[HEIGHT][WIDTH];
    bool rendered, saw_context;
} Worker;

static bool look_for_context(double share, void *user) {
    (void)share;
    Worker *worker = user;
    worker->saw_context |= jv_cuda_gpu_functions.current_context() != nullptr;
    return true;
}

// A new thread has no context, which is the one state that differs from ours even with one GPU.
static void *work(void *argument) {
    Worker *worker = argument;
    JvEngine *own = jv_engine_create(&(JvEngineOptions){.kind = JV_ENGINE_GPU}, nullptr);
    JvImage image = image_at(worker->pixels, 0, JV_PIXELS_RGBA, false);
    JvRenderOptions options = {.progress = look_for_context, .user = worker};
    worker->rendered = true;
    for (int i = 0; i < 20; i++)
        worker->rendered &= jv_render(own, scene, &image, &options, nullptr);
    jv_engine_destroy(own);
    look_for_context(1, worker);
    return nullptr;
}

static void two_threads_draw_at_once_and_are_left_without_a_context(void **state) {
    (void)state;
    need_gpu();
    uint32_t expected[HEIGHT][WIDTH];
    JvImage image = image_at(expected, 0, JV_PIXELS_RGBA, false);
    assert_true(jv_render(engine, scene, &image, nullptr, nullptr));
    static Worker workers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, work, &workers[i]), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
        assert_true(workers[i].rendered);
        assert_false(workers[i].saw_context);
        assert_memory_equal(expected, workers[i].pixels, sizeof expected);
    }
}

static void the_callers_device_stays_current(void **state) {
    (void)state;
    need_gpu();
    int count = 0;
    assert_int_equal(cudaGetDeviceCount(&count), cudaSuccess);
    assert_int_equal(cudaSetDevice(count - 1), cudaSuccess);
    void *context = jv_cuda_gpu_functions.current_context();
    assert_non_null(context);
    uint32_t pixels[HEIGHT][WIDTH];
    JvImage image = image_at(pixels, 0, JV_PIXELS_RGBA, false);
    assert_true(jv_render(engine, scene, &image, nullptr, nullptr));
    assert_ptr_equal(jv_cuda_gpu_functions.current_context(), context);
    int device = -1;
    assert_int_equal(cudaGetDevice(&device), cudaSuccess);
    assert_int_equal(device, count - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(device_memory_gets_what_host_memory_gets_and_its_gaps_are_kept),
        cmocka_unit_test(managed_memory_can_be_read_as_soon_as_the_call_returns),
        cmocka_unit_test(host_memory_passed_as_the_devices_is_refused_and_cuda_lives_on),
        cmocka_unit_test(two_threads_draw_at_once_and_are_left_without_a_context),
        cmocka_unit_test(the_callers_device_stays_current),
    };
    engine = jv_engine_create(&(JvEngineOptions){.kind = JV_ENGINE_GPU}, nullptr);
    scene = jv_scene_create(nullptr);
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    jv_scene_destroy(scene);
    jv_engine_destroy(engine);
    return failures;
}
