// Implements the threads of platform.h with POSIX, and with a few calls that only Linux has.
#define _GNU_SOURCE // NOLINT: the C library chose this name. It declares the calls of Linux.
#include "common/platform/platform.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

// The types of platform.h hold those of POSIX. On Linux, the initial value of each is all zeros.
static_assert(sizeof(pthread_t) <= sizeof(uintptr_t));
static_assert(sizeof(pthread_mutex_t) <= sizeof(JvMutex));
static_assert(alignof(pthread_mutex_t) <= alignof(JvMutex));
static_assert(sizeof(pthread_cond_t) <= sizeof(JvCondition));
static_assert(alignof(pthread_cond_t) <= alignof(JvCondition));
static_assert(sizeof(pthread_once_t) <= sizeof(JvOnce) && PTHREAD_ONCE_INIT == 0);

JvThread jv_thread_start(void *(*function)(void *), void *argument) {
    assert(function);
    pthread_t thread;
    int failure = pthread_create(&thread, nullptr, function, argument);
    if (failure) {
        errno = failure;
        return (JvThread){0};
    }
    return (JvThread){.running = true, .handle = (uintptr_t)thread};
}

void jv_thread_join(JvThread *thread) {
    if (thread->running)
        pthread_join((pthread_t)thread->handle, nullptr);
    *thread = (JvThread){0};
}

void jv_mutex_lock(JvMutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void jv_mutex_unlock(JvMutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void jv_condition_wait(JvCondition *condition, JvMutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void jv_condition_broadcast(JvCondition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void jv_run_once(JvOnce *once, void (*function)(void)) {
    pthread_once((pthread_once_t *)once, function);
}

void jv_atomic_wait(atomic_int *variable, int value) {
    syscall(SYS_futex, variable, FUTEX_WAIT_PRIVATE, value, nullptr);
}

void jv_atomic_wake_all(atomic_int *variable) {
    syscall(SYS_futex, variable, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void jv_call_after_fork(void (*function)(void)) {
    pthread_atfork(nullptr, nullptr, function);
}

// The first call fails on a machine with more cores than a cpu_set_t holds.
int jv_core_count(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}
