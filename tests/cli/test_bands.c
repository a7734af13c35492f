// Tests of how `render` draws one band while it writes another. It does so only on a GPU, so here
// the CPU's renderer pretends to be one.
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "common/base/error.h"
#include "common/render/renderer.h"
#include "tests/support/unit.h"
#include "viewer/commands/commands.h"

static bool pretend_gpu;
static int bands_begun, failing_band;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
typeof(jv_renderer_on_gpu) __wrap_jv_renderer_on_gpu;
typeof(jv_renderer_begin) __wrap_jv_renderer_begin, __real_jv_renderer_begin;
typeof(jv_renderer_draw) __wrap_jv_renderer_draw, __real_jv_renderer_draw;
// NOLINTEND(readability-redundant-parentheses)

bool __wrap_jv_renderer_on_gpu(const JvRenderer *renderer) {
    (void)renderer;
    return pretend_gpu;
}

void __wrap_jv_renderer_begin(JvRenderer *renderer, const JvPass *pass) {
    bands_begun++;
    __real_jv_renderer_begin(renderer, pass);
}

JvProgress __wrap_jv_renderer_draw(JvRenderer *renderer, JvTarget target, double seconds,
                                   JvError *error) {
    if (bands_begun != failing_band)
        return __real_jv_renderer_draw(renderer, target, seconds, error);
    jv_fail(error, JV_FAILED, "the GPU was lost");
    return JV_PROGRESS_FAILED;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static int render_three_bands(const char *name) {
    Request request = {.machine.backend = JV_BACKEND_CPU, .output = name};
    jv_scene_default(&request.scene);
    request.scene.size = (JvSize){4096, 4400};
    request.scene.iterations = 8;
    request.scene.samples = 1;
    bands_begun = 0;
    return command_render(&request);
}

static uLong checksum_and_remove(const char *name) {
    FILE *file = fopen(name, "rb");
    require(file != nullptr);
    uLong sum = 1;
    Bytef bytes[4096];
    while (!feof(file)) {
        size_t count = fread(bytes, 1, sizeof bytes, file);
        require(!ferror(file));
        sum = adler32(sum, bytes, (uInt)count);
    }
    fclose(file);
    remove(name);
    return sum;
}

static void the_file_is_the_same_as_when_bands_are_written_between_drawings(void **state) {
    uLong sums[2];
    failing_band = -1;
    for (int i = 0; i < COUNT(sums); i++) {
        pretend_gpu = i == 1;
        assert_int_equal(render_three_bands(*state), JV_OK);
        assert_int_equal(bands_begun, 3);
        sums[i] = checksum_and_remove(*state);
    }
    assert_int_equal(sums[0], sums[1]);
}

static void a_failure_in_a_later_band_gives_no_file(void **state) {
    pretend_gpu = true;
    failing_band = 2;
    assert_int_equal(render_three_bands(*state), JV_FAILED);
    assert_int_equal(bands_begun, 2);
    assert_int_not_equal(access(*state, F_OK), 0);
}

int main(void) {
    char folder[] = "/tmp/juliaview-test-XXXXXX", name[64];
    if (!mkdtemp(folder))
        return 1;
    snprintf(name, sizeof name, "%s/a.png", folder);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_file_is_the_same_as_when_bands_are_written_between_drawings,
                                  name),
        cmocka_unit_test_prestate(a_failure_in_a_later_band_gives_no_file, name),
    };
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    return rmdir(folder) != 0 || failures; // It stays if a temporary file was left in it.
}
