// Signals and the terminal, on POSIX.
#include "viewer/terminal/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/base/error.h"
#include "viewer/terminal/report.h"

static atomic_int noted_signal; // Any thread may take the signal.
static int alarm_descriptor = -1;

void terminal_prepare(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    // A new file gets the lowest free number, and with that of a closed stream, its text too.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

bool terminal_is_watching(void) {
    return isatty(STDERR_FILENO);
}

static void note(int number) {
    noted_signal = number;
    eventfd_write(alarm_descriptor, 1);
}

static void defer(int number) {
    struct sigaction action;
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) // As under nohup.
        return;
    action.sa_handler = note;
    sigaction(number, &action, nullptr);
}

void terminal_defer_interrupts(void) {
    if (alarm_descriptor < 0)
        alarm_descriptor = eventfd(0, EFD_CLOEXEC);
    defer(SIGINT);
    defer(SIGHUP);
    defer(SIGTERM);
}

int terminal_interrupt_descriptor(void) {
    return alarm_descriptor;
}

bool terminal_was_interrupted(void) {
    return noted_signal != 0;
}

bool terminal_check_interrupt(JvError *error) {
    return !noted_signal || jv_fail(error, JV_FAILED, "interrupted");
}

int terminal_give_up(const JvError *error) {
    int status = report_error(error);
    if (noted_signal) {
        signal(noted_signal, SIG_DFL);
        raise(noted_signal);
    }
    return status;
}
