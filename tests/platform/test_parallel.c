// A parallel loop runs each item once, whatever becomes of its helper threads.
#include <errno.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/platform/parallel.h"
#include "common/platform/platform.h"
#include "common/settings/machine.h"
#include "tests/support/unit.h"

// ---- The system's threads, which a test can refuse or hold back

typedef enum { THREADS_RUN, THREADS_REFUSED, THREADS_NEVER_RUN } ThreadFate;

static ThreadFate fate;
static atomic_int threads_asked_for;

// NOLINTBEGIN: the linker chose these names.
JvThread __real_jv_thread_start(void *(*function)(void *), void *argument);
JvThread __wrap_jv_thread_start(void *(*function)(void *), void *argument);

JvThread __wrap_jv_thread_start(void *(*function)(void *), void *argument) {
    threads_asked_for++;
    if (fate == THREADS_RUN)
        return __real_jv_thread_start(function, argument);
    errno = EAGAIN;
    return (JvThread){.running = fate == THREADS_NEVER_RUN};
}
// NOLINTEND

// A child process starts with no helpers. The alarm ends one that would wait for ever.
static void expect_in_a_child(ThreadFate childs_fate, bool (*check)(void)) {
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        alarm(300);
        fate = childs_fate;
        threads_asked_for = 0;
        _exit(check() ? 0 : 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

// ---- Loops

enum { ITEMS = 100, THREADS = 4 };

static void count_call(void *calls, int item) {
    ((atomic_int *)calls)[item]++;
}

static bool runs_each_item_once(int count, int threads) {
    atomic_int calls[ITEMS + 1] = {};
    jv_parallel_for(count, threads, count_call, calls);
    for (int item = 0; item <= ITEMS; item++)
        if (calls[item] != (item < count))
            return false;
    return true;
}

static void each_item_runs_once(void **) {
    for (int threads = 1; threads <= 9; threads++)
        for (int count = 0; count <= ITEMS; count++)
            assert_true(runs_each_item_once(count, threads));
}

typedef struct {
    atomic_int arrived;
    pthread_t threads[THREADS];
} Meeting;

// Each item waits for the others, so the loop ends only if each has a thread of its own.
static void meet(void *context, int item) {
    Meeting *meeting = context;
    meeting->threads[item] = pthread_self();
    meeting->arrived++;
    jv_atomic_wake_all(&meeting->arrived);
    for (int arrived; (arrived = meeting->arrived) < THREADS;)
        jv_atomic_wait(&meeting->arrived, arrived);
}

static bool items_meet(void) {
    Meeting meeting = {};
    jv_parallel_for(THREADS, THREADS, meet, &meeting);
    return meeting.arrived == THREADS && pthread_equal(meeting.threads[0], pthread_self());
}

static void items_run_at_once_and_the_first_on_the_callers_thread(void **) {
    assert_true(items_meet());
}

static void run_inner_loops(void *failures, int) {
    for (int i = 0; i < 200; i++)
        *(atomic_int *)failures += !runs_each_item_once(ITEMS, THREADS);
}

static void loops_run_inside_a_loop_and_beside_each_other(void **) {
    atomic_int failures = 0;
    jv_parallel_for(2 * THREADS, THREADS, run_inner_loops, &failures);
    assert_int_equal(failures, 0);
}

static bool meets_twice_on_the_same_helpers(void) {
    bool met = items_meet();
    return met && items_meet() && threads_asked_for == THREADS - 1;
}

static void a_child_process_starts_its_own_helpers_and_keeps_them(void **) {
    assert_true(items_meet());
    expect_in_a_child(THREADS_RUN, meets_twice_on_the_same_helpers);
}

static bool runs_without_helpers(void) {
    return runs_each_item_once(ITEMS, THREADS) && threads_asked_for > 0;
}

static bool runs_without_helpers_and_then_with_them(void) {
    bool ran = runs_without_helpers();
    fate = THREADS_RUN;
    return ran && items_meet();
}

static void a_thread_that_fails_to_start_is_tried_again_by_a_later_loop(void **) {
    expect_in_a_child(THREADS_REFUSED, runs_without_helpers_and_then_with_them);
}

static void the_caller_does_not_wait_for_a_helper_that_gets_no_core(void **) {
    expect_in_a_child(THREADS_NEVER_RUN, runs_without_helpers);
}

static int automatic_threads_with(const char *share) {
    setenv("OMP_NUM_THREADS", share, true);
    return jv_machine_threads(0);
}

static void omp_num_threads_sets_the_automatic_number(void **) {
    assert_int_equal(automatic_threads_with("37"), 37);
    assert_int_equal(jv_machine_threads(3), 3);
    assert_int_equal(automatic_threads_with("41,2"), 41);
    assert_int_equal(automatic_threads_with("99999999999999999999"), 1024);
    assert_int_equal(automatic_threads_with("-1"), jv_core_count());
    assert_int_equal(automatic_threads_with("many"), jv_core_count());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once),
        cmocka_unit_test(items_run_at_once_and_the_first_on_the_callers_thread),
        cmocka_unit_test(loops_run_inside_a_loop_and_beside_each_other),
        cmocka_unit_test(a_child_process_starts_its_own_helpers_and_keeps_them),
        cmocka_unit_test(a_thread_that_fails_to_start_is_tried_again_by_a_later_loop),
        cmocka_unit_test(the_caller_does_not_wait_for_a_helper_that_gets_no_core),
        cmocka_unit_test(omp_num_threads_sets_the_automatic_number),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
