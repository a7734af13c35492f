// Adds vectors on a real GPU.
#include "cuda/backend.h"
#include "cuda/kernels.h"
#include "tests/support/unit.h"

static void sums_are_right_on_either_side_of_a_full_block(void **state) {
    (void)state;
    JvError error;
    if (jv_cuda_gpu_functions.count_devices(&error) == 0)
        skip();
    enum { ROOM = 600 };
    const int counts[] = {1, 255, 256, 257, 513};
    for (int k = 0; k < COUNT(counts); k++) {
        float a[ROOM], b[ROOM], sum[ROOM] = {0};
        for (int i = 0; i < ROOM; i++) {
            a[i] = (float)(i * i);
            b[i] = (float)(2 * i + 1);
        }
        assert_int_equal(jv_cuda_add_vectors(a, b, sum, counts[k]), cudaSuccess);
        for (int i = 0; i < ROOM; i++)
            assert_int_equal((int)sum[i], i < counts[k] ? (i + 1) * (i + 1) : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_are_right_on_either_side_of_a_full_block),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
