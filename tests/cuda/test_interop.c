// Plays CUDA's side of a shared buffer, so that these tests need neither a GPU nor a display.
#include "cuda/backend.h"
#include "tests/cuda/fake.h"
#include "tests/support/unit.h"

typedef struct {
    cudaError_t registering, finding; // What these calls return.
    int device, registered, mapped;
    unsigned flags;
    void *address;
} Runtime;

static Runtime runtime;

FAKE(cudaSetDevice, int device) {
    runtime.device = device;
    return cudaSuccess;
}

FAKE(cudaGraphicsGLRegisterBuffer, cudaGraphicsResource_t *out, unsigned name, unsigned flags) {
    (void)name;
    *out = nullptr;
    runtime.flags = flags;
    runtime.registered += runtime.registering == cudaSuccess;
    return runtime.registering;
}

FAKE(cudaGraphicsUnregisterResource, cudaGraphicsResource_t resource) {
    (void)resource;
    runtime.registered--;
    return cudaSuccess;
}

FAKE(cudaGraphicsMapResources, int count, cudaGraphicsResource_t *list, cudaStream_t stream) {
    (void)list, (void)stream;
    runtime.mapped += count;
    return cudaSuccess;
}

FAKE(cudaGraphicsUnmapResources, int count, cudaGraphicsResource_t *list, cudaStream_t stream) {
    (void)list, (void)stream;
    runtime.mapped -= count;
    return cudaSuccess;
}

FAKE(cudaGraphicsResourceGetMappedPointer, void **out, size_t *size, cudaGraphicsResource_t of) {
    (void)size, (void)of;
    *out = runtime.address;
    return runtime.finding;
}

static void a_window_of_another_driver_gets_the_prime_advice(void **state) {
    (void)state;
    const cudaError_t results[] = {999, 304};
    for (int i = 0; i < COUNT(results); i++) {
        runtime = (Runtime){.registering = results[i]};
        JvError error;
        assert_null(jv_cuda_interop.register_buffer(1, 0, &error));
        assert_contains(error.message, "screen is on another GPU");
        assert_contains(error.message, "__NV_PRIME_RENDER_OFFLOAD=1");
    }
}

static void a_full_gpu_is_not_blamed_on_the_screen(void **state) {
    (void)state;
    runtime = (Runtime){.registering = cudaErrorMemoryAllocation};
    JvError error;
    assert_null(jv_cuda_interop.register_buffer(1, 0, &error));
    assert_contains(error.message, "out of memory");
}

static void each_map_selects_the_device_keeps_the_pixels_and_asks_for_the_address(void **state) {
    (void)state;
    runtime = (Runtime){0};
    JvError error;
    void *resource = jv_cuda_interop.register_buffer(1, 3, &error);
    assert_non_null(resource);
    assert_false(runtime.flags & cudaGraphicsRegisterFlagsWriteDiscard);
    char places[2];
    for (int i = 0; i < 2; i++) {
        runtime.device = 0; // As on a new thread.
        runtime.address = &places[i];
        JvTarget target = {.pitch = 40};
        assert_true(jv_cuda_interop.map(resource, &target, &error));
        assert_int_equal(runtime.device, 3);
        assert_true(target.pixels == &places[i] && target.on_device && target.pitch == 40);
        assert_true(jv_cuda_interop.unmap(resource, &error));
    }
    jv_cuda_interop.unregister(resource);
    assert_int_equal(runtime.mapped, 0);
    assert_int_equal(runtime.registered, 0);
}

static void a_failed_map_gives_the_buffer_back_to_gl(void **state) {
    (void)state;
    runtime = (Runtime){.finding = cudaErrorUnknown};
    JvError error;
    void *resource = jv_cuda_interop.register_buffer(1, 0, &error);
    JvTarget target;
    assert_false(jv_cuda_interop.map(resource, &target, &error));
    assert_int_equal(runtime.mapped, 0);
    jv_cuda_interop.unregister(resource);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_of_another_driver_gets_the_prime_advice),
        cmocka_unit_test(a_full_gpu_is_not_blamed_on_the_screen),
        cmocka_unit_test(each_map_selects_the_device_keeps_the_pixels_and_asks_for_the_address),
        cmocka_unit_test(a_failed_map_gives_the_buffer_back_to_gl),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
