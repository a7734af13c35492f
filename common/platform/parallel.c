// The pool of helper threads behind jv_parallel_for.
//
// A caller reserves some helpers, offers its loop to each, and starts on the items at once. When no
// items are left, it withdraws the offers that have not been accepted. So it never waits for a
// helper that the system has not yet given a core, as on a machine that is busy with other work.
// For the same reason there is no mutex, which a helper could hold at the moment it loses its core.
#include "common/platform/parallel.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

#include "common/platform/platform.h"

typedef struct {
    void (*body)(void *context, int item);
    void *context;
    int count;
    atomic_int next; // The first item that no thread has taken.
} Loop;

// The caller that has reserved a helper takes it from IDLE to OFFERED and, to withdraw the offer,
// back again. The helper itself goes from OFFERED to WORKING, and from there to IDLE.
typedef enum { HELPER_IDLE, HELPER_OFFERED, HELPER_WORKING, HELPER_ENDING } HelperState;

// Each helper has a cache line of its own, so that watching its state does not slow the others.
typedef struct Helper {
    alignas(64) atomic_int state; // A HelperState.
    atomic_bool reserved;         // Only the caller that has set this may write what follows.
    JvThread thread;
    Loop *loop;
    struct Helper *next; // The next helper that the same caller has reserved.
} Helper;

enum { MAX_HELPERS = JV_MAX_THREADS - 1 };

// A helper's thread is started when it is first needed, and then stays for later loops.
static Helper helpers[MAX_HELPERS];

// A frame is several loops in quick succession, and waking a thread takes tens of microseconds. So
// a thread that has to wait first watches for about that long, and only then goes to sleep.
constexpr double WATCH_SECONDS = 50e-6;

static void wait_while(Helper *helper, HelperState state) {
    double sleep_at = jv_seconds() + WATCH_SECONDS;
    while (helper->state == (int)state)
        if (jv_seconds() >= sleep_at)
            jv_atomic_wait(&helper->state, (int)state);
}

static void set_state(Helper *helper, HelperState state) {
    helper->state = (int)state;
    jv_atomic_wake_all(&helper->state);
}

// The helper and its caller may both try to end an offer, and only one of them succeeds.
static bool end_offer(Helper *helper, HelperState state) {
    int expected = HELPER_OFFERED;
    return atomic_compare_exchange_strong(&helper->state, &expected, (int)state);
}

static void run_items(Loop *loop) {
    for (int item; (item = loop->next++) < loop->count;)
        loop->body(loop->context, item);
}

static void *run_helper(void *argument) {
    Helper *helper = argument;
    while (helper->state != HELPER_ENDING) {
        wait_while(helper, HELPER_IDLE);
        if (end_offer(helper, HELPER_WORKING)) {
            run_items(helper->loop);
            set_state(helper, HELPER_IDLE);
        }
    }
    return nullptr;
}

static bool reserve(Helper *helper) {
    return !helper->reserved && !atomic_exchange(&helper->reserved, true);
}

// Offers the loop to at most `wanted` helpers, and returns the list of them.
static Helper *offer(Loop *loop, int wanted) {
    Helper *team = nullptr;
    for (int i = 0; wanted > 0 && i < MAX_HELPERS; i++) {
        Helper *helper = &helpers[i];
        if (!reserve(helper))
            continue;
        if (!helper->thread.running)
            helper->thread = jv_thread_start(run_helper, helper);
        if (!helper->thread.running) {
            helper->reserved = false;
            break;
        }
        helper->loop = loop;
        helper->next = team;
        team = helper;
        set_state(helper, HELPER_OFFERED);
        wanted--;
    }
    return team;
}

// Returns when no helper of the team can touch the loop any more.
static void release(Helper *team) {
    while (team) {
        Helper *helper = team;
        team = helper->next;
        if (!end_offer(helper, HELPER_IDLE))
            wait_while(helper, HELPER_WORKING);
        helper->reserved = false;
    }
}

void jv_parallel_for(int count, int threads, void (*body)(void *context, int item), void *context) {
    assert(count >= 0 && threads >= 1);
    if (count == 0)
        return;
    Loop loop = {body, context, count, .next = 1};
    Helper *team = offer(&loop, (threads < count ? threads : count) - 1);
    body(context, 0);
    run_items(&loop);
    release(team);
}

// The child of a fork has only the thread that forked, so it starts helpers of its own.
static void forget_helpers(void) {
    memset(helpers, 0, sizeof helpers);
}

[[gnu::constructor]] static void prepare_for_forks(void) {
    jv_call_after_fork(forget_helpers);
}

// This runs when the program ends, or when a plug-in that holds the library is unloaded. A helper
// must not outlive its code. The helpers stay reserved, so a later loop runs on its caller alone.
[[gnu::destructor]] static void end_helpers(void) {
    for (int i = 0; i < MAX_HELPERS; i++) {
        if (reserve(&helpers[i]) && helpers[i].thread.running) {
            set_state(&helpers[i], HELPER_ENDING);
            jv_thread_join(&helpers[i].thread);
        }
    }
}
