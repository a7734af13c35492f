// The standard streams and the signals, on POSIX.
#include "viewer/platform/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

static atomic_int recorded_signal; // It is atomic because any thread may receive the signal.
static int interrupt_descriptor = -1;

void platform_prepare_streams(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    // A new file gets the lowest free descriptor. If a standard stream is closed, a file could get
    // that stream's descriptor, and then our messages would be written into the file.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

bool platform_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void record_signal(int number) {
    recorded_signal = number;
    eventfd_write(interrupt_descriptor, 1);
}

static void defer_signal(int number) {
    struct sigaction action;
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) // An ignored signal stays ignored, as `nohup` expects.
        return;
    action.sa_handler = record_signal;
    sigaction(number, &action, nullptr);
}

void platform_defer_interrupts(void) {
    if (interrupt_descriptor < 0)
        interrupt_descriptor = eventfd(0, EFD_CLOEXEC);
    defer_signal(SIGINT);
    defer_signal(SIGHUP);
    defer_signal(SIGTERM);
}

bool platform_was_interrupted(void) {
    return recorded_signal != 0;
}

void platform_exit_if_interrupted(void) {
    if (recorded_signal) {
        signal(recorded_signal, SIG_DFL);
        raise(recorded_signal);
    }
}

int posix_interrupt_descriptor(void) {
    return interrupt_descriptor;
}
