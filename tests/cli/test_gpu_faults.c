// What `render` and `animate` do when the GPU fails part way. A renderer on the CPU plays the GPU,
// and each command runs in a process of its own, in a temporary folder.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/render/renderer.h"
#include "tests/support/unit.h"
#include "viewer/commands/options.h"

// Two steps, with four frames between them, and a hold.
static const char TOUR[] = "size = 48x27\n[step]\n[step]\nradius = 0.5\nseconds = 1\nhold = 2\n";
enum { FRAMES = 15, SHOTS = 6, MOST_BYTES = 1 << 16 };

static atomic_int calls_left; // To plan or draw, before the GPU is lost.
static thread_local JvRenderer *gpu;

static bool is_lost(const JvRenderer *renderer, JvError *error) {
    if (renderer != gpu || calls_left-- > 0)
        return false;
    jv_fail(error, JV_FAILED, "the GPU was lost");
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
typeof(jv_renderer_open) __wrap_jv_renderer_open, __real_jv_renderer_open;
typeof(jv_renderer_plan) __wrap_jv_renderer_plan, __real_jv_renderer_plan;
typeof(jv_renderer_draw) __wrap_jv_renderer_draw, __real_jv_renderer_draw;
// NOLINTEND(readability-redundant-parentheses)

JvRenderer *__wrap_jv_renderer_open(const JvMachine *machine, JvError *error) {
    JvMachine cpu = {.backend = JV_BACKEND_CPU, .threads = 1};
    JvRenderer *renderer = __real_jv_renderer_open(&cpu, error);
    gpu = machine->backend == JV_BACKEND_CPU ? nullptr : renderer;
    return renderer;
}

// These two take no slices, so that a picture is always two calls.
JvProgress __wrap_jv_renderer_plan(JvRenderer *renderer, double seconds, JvError *error) {
    return is_lost(renderer, error) ? JV_PROGRESS_FAILED
                                    : __real_jv_renderer_plan(renderer, 1e9 * seconds, error);
}

JvProgress __wrap_jv_renderer_draw(JvRenderer *renderer, JvTarget target, double seconds,
                                   JvError *error) {
    return is_lost(renderer, error)
               ? JV_PROGRESS_FAILED
               : __real_jv_renderer_draw(renderer, target, 1e9 * seconds, error);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static int run_in_this_process(char *line) {
    char *words[32];
    int count = 0;
    for (char *word = strtok(line, " "); word; word = strtok(nullptr, " "))
        words[count++] = word;
    static Invocation invocation;
    JvError error;
    if (!freopen("messages", "w", stderr) || !options_parse(&invocation, count, words, &error))
        abort();
    int status = invocation.command->run(&invocation.request);
    fflush(stderr);
    return status;
}

// Returns the exit status.
static int run(const char *command, int good_calls) {
    pid_t child = fork();
    if (child == 0) {
        char line[256];
        snprintf(line, sizeof line, "juliaview %s a.tour --threads 3", command);
        calls_left = good_calls;
        _exit(run_in_this_process(line));
    }
    int how = 0;
    assert_int_equal(waitpid(child, &how, 0), child);
    assert_true(WIFEXITED(how));
    return WEXITSTATUS(how);
}

// Reads the file into `bytes`, which is all zeros, and removes it.
static void take_file(const char *name, char bytes[MOST_BYTES]) {
    FILE *file = fopen(name, "rb");
    require(file != nullptr);
    assert_in_range(fread(bytes, 1, MOST_BYTES, file), 0, MOST_BYTES - 1);
    fclose(file);
    remove(name);
}

static void assert_said(const char *wanted) {
    char said[MOST_BYTES] = {0};
    take_file("messages", said);
    assert_string_equal(said, wanted);
}

static void assert_same_files(const char *first, const char *second) {
    char a[MOST_BYTES] = {0}, b[MOST_BYTES] = {0};
    take_file(first, a);
    take_file(second, b);
    assert_memory_equal(a, b, MOST_BYTES);
}

static void assert_frames_are_the_cpus(void) {
    assert_int_equal(run("animate --fps 5 --backend cpu --frames cpu", 0), JV_OK);
    assert_said("");
    for (int frame = 0; frame < FRAMES; frame++) {
        char found[32], wanted[32];
        snprintf(found, sizeof found, "%06d.png", frame);
        snprintf(wanted, sizeof wanted, "cpu/%06d.png", frame);
        assert_same_files(found, wanted);
    }
    assert_int_equal(rmdir("cpu"), 0);
}

static void render_finishes_on_the_cpu_and_says_so(void **state) {
    (void)state;
    for (int good_calls = 0; good_calls < 2; good_calls++) {
        assert_int_equal(run("render --backend cpu -o cpu.png", 0), JV_OK);
        assert_int_equal(run("render -o auto.png", good_calls), JV_OK);
        assert_said("juliaview: drawing on the CPU: the GPU was lost\n");
        assert_same_files("auto.png", "cpu.png");
    }
}

static void animate_finishes_on_the_cpu_and_says_so_once(void **state) {
    (void)state;
    for (int good_calls = 0; good_calls < 2 * SHOTS; good_calls++) {
        assert_int_equal(run("animate --fps 5 --frames .", good_calls), JV_OK);
        assert_said("juliaview: drawing on the CPU: the GPU was lost\n");
        assert_frames_are_the_cpus();
    }
}

static void a_hold_is_drawn_only_once(void **state) {
    (void)state;
    assert_int_equal(run("animate --fps 5 --backend cuda --frames .", 2 * SHOTS), JV_OK);
    assert_frames_are_the_cpus();
}

static void under_cuda_both_fail_with_one_line_and_no_file(void **state) {
    (void)state;
    assert_int_equal(run("render --backend cuda -o a.png", 1), JV_FAILED);
    assert_said("juliaview: the GPU was lost\n");
    assert_int_not_equal(access("a.png", F_OK), 0);
    assert_int_equal(run("animate --backend cuda --frames .", 1), JV_FAILED);
    assert_said("juliaview: the GPU was lost\n");
    assert_int_not_equal(access("000000.png", F_OK), 0);
}

int main(void) {
    char folder[] = "/tmp/juliaview-test-XXXXXX";
    FILE *tour = mkdtemp(folder) && chdir(folder) == 0 ? fopen("a.tour", "w") : nullptr;
    if (!tour)
        return 1;
    fputs(TOUR, tour);
    fclose(tour);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_finishes_on_the_cpu_and_says_so),
        cmocka_unit_test(animate_finishes_on_the_cpu_and_says_so_once),
        cmocka_unit_test(a_hold_is_drawn_only_once),
        cmocka_unit_test(under_cuda_both_fail_with_one_line_and_no_file),
    };
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    remove("a.tour");
    return rmdir(folder) != 0 || failures; // It stays if a temporary file was left in it.
}
