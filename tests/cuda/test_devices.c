// Plays a troubled CUDA runtime, to see that each trouble gets its cause and its cure.
#include <stdlib.h>

#include "cuda/backend.h"
#include "tests/cuda/fake.h"
#include "tests/support/unit.h"

typedef struct {
    cudaError_t counting, selecting, adding; // What these calls return.
    int devices, driver, capability;
    float mistake; // Added to the last sum.
    int selected;
    cudaError_t last_error;
} Machine;

static Machine machine;

static cudaError_t answer(cudaError_t result) {
    if (result != cudaSuccess)
        machine.last_error = result;
    return result;
}

FAKE(cudaGetDeviceCount, int *count) {
    if (machine.counting == cudaSuccess)
        *count = machine.devices;
    return answer(machine.counting);
}

FAKE(cudaDriverGetVersion, int *version) {
    *version = machine.driver;
    return cudaSuccess;
}

FAKE(cudaSetDevice, int device) {
    machine.selected = device;
    return answer(machine.selecting);
}

FAKE(cudaGetLastError, void) {
    cudaError_t result = machine.last_error;
    machine.last_error = cudaSuccess;
    return result;
}

FAKE(cudaGetDeviceProperties, struct cudaDeviceProp *properties, int device) {
    (void)device;
    *properties = (struct cudaDeviceProp){.name = "Test Card",
                                          .major = machine.capability / 10,
                                          .minor = machine.capability % 10,
                                          .multiProcessorCount = 20,
                                          .totalGlobalMem = (size_t)6 << 30};
    return cudaSuccess;
}

FAKE(jv_cuda_add_vectors, const float *a, const float *b, float *sum, int count) {
    for (int i = 0; i < count; i++)
        sum[i] = a[i] + b[i] + (i == count - 1 ? machine.mistake : 0);
    return answer(machine.adding);
}

static int make_healthy(void **state) {
    (void)state;
    machine = (Machine){.devices = 2, .driver = CUDART_VERSION, .capability = 86};
    return unsetenv("CUDA_VISIBLE_DEVICES");
}

static void assert_refused(int device, JvStatus status, const char *cause, const char *cure) {
    JvError error;
    assert_false(jv_cuda_start(device, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
    assert_contains(error.message, cure);
    assert_int_equal(machine.last_error, cudaSuccess);
}

static void a_healthy_device_is_selected(void **state) {
    (void)state;
    JvError error;
    assert_true(jv_cuda_start(1, &error));
    assert_int_equal(machine.selected, 1);
}

static void a_device_is_described_in_one_line(void **state) {
    (void)state;
    char text[256];
    JvError error;
    assert_true(jv_cuda_gpu_functions.describe(0, text, sizeof text, &error));
    assert_string_equal(text, "Test Card, compute capability 8.6, 20 multiprocessors, 6.0 GiB");
}

static void error_35_without_a_driver_asks_for_one(void **state) {
    (void)state;
    machine.counting = 35;
    machine.driver = 0;
    assert_refused(0, JV_FAILED, "no NVIDIA driver", "install");
}

static void error_35_with_a_driver_asks_for_a_newer_one(void **state) {
    (void)state;
    machine.counting = 35;
    machine.driver = 11040;
    assert_refused(0, JV_FAILED, "too old (it runs CUDA 11.4",
                   CUDART_VERSION < 13000 ? "525" : "580");
}

static void error_100_is_no_device_or_a_hidden_one(void **state) {
    (void)state;
    machine.counting = 100;
    assert_refused(0, JV_FAILED, "finds no GPU", "nvidia-smi");
    assert_int_equal(setenv("CUDA_VISIBLE_DEVICES", "", 1), 0);
    assert_refused(0, JV_FAILED, "no NVIDIA GPU is visible", "unset CUDA_VISIBLE_DEVICES");
}

static void a_half_updated_driver_asks_for_a_restart(void **state) {
    (void)state;
    machine.counting = 803;
    assert_refused(0, JV_FAILED, "kernel module differ", "restart");
}

static void a_stub_driver_is_named(void **state) {
    (void)state;
    machine.counting = 34;
    assert_refused(0, JV_FAILED, "stub", "LD_LIBRARY_PATH");
}

static void a_taken_device_suggests_another(void **state) {
    (void)state;
    machine.selecting = 46;
    assert_refused(0, JV_FAILED, "taken or full", "--device");
}

static void errors_209_and_222_name_the_architecture_to_build(void **state) {
    (void)state;
    machine.adding = 209;
    assert_refused(0, JV_FAILED, "no kernel for this GPU (Test Card)", "CUDA_ARCH=sm_86");
    machine.adding = 222;
    assert_refused(0, JV_FAILED, "no kernel for this GPU (Test Card)", "CUDA_ARCH=sm_86");
}

static void a_gpu_older_than_the_toolkit_asks_for_an_older_toolkit(void **state) {
    (void)state;
    machine.adding = 209;
    machine.capability = 61;
    assert_refused(0, JV_FAILED, "no kernel for this GPU",
                   CUDART_VERSION < 13000 ? "CUDA_ARCH=sm_61" : "CUDA 12 toolkit");
}

static void one_wrong_sum_is_noticed(void **state) {
    (void)state;
    machine.mistake = 1;
    assert_refused(0, JV_FAILED, "999 + 1999 = 2999", "card");
}

static void a_number_that_no_device_has_is_bad_input(void **state) {
    (void)state;
    assert_refused(2, JV_BAD_INPUT, "no GPU 2", "highest --device here is 1");
}

static void any_other_error_keeps_its_number(void **state) {
    (void)state;
    machine.adding = 719;
    assert_refused(0, JV_FAILED, "adding two vectors", "719");
}

static void a_failure_is_not_left_for_the_next_launch_to_find(void **state) {
    (void)state;
    JvError error;
    assert_false(jv_cuda_check(answer(cudaErrorMemoryAllocation), "allocating memory", &error));
    assert_int_equal(machine.last_error, cudaSuccess);
}

#define TEST(name) cmocka_unit_test_setup(name, make_healthy)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_healthy_device_is_selected),
        TEST(a_device_is_described_in_one_line),
        TEST(error_35_without_a_driver_asks_for_one),
        TEST(error_35_with_a_driver_asks_for_a_newer_one),
        TEST(error_100_is_no_device_or_a_hidden_one),
        TEST(a_half_updated_driver_asks_for_a_restart),
        TEST(a_stub_driver_is_named),
        TEST(a_taken_device_suggests_another),
        TEST(errors_209_and_222_name_the_architecture_to_build),
        TEST(a_gpu_older_than_the_toolkit_asks_for_an_older_toolkit),
        TEST(one_wrong_sum_is_noticed),
        TEST(a_number_that_no_device_has_is_bad_input),
        TEST(any_other_error_keeps_its_number),
        TEST(a_failure_is_not_left_for_the_next_launch_to_find),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
