// The calls to the operating system that a command makes about its terminal.
#pragma once

#include "common/juliaview.h"

// Call it first. A closed pipe, a closed stream or a limit on the size of files then makes a write
// fail, like a full disk.
void terminal_prepare(void);

// Whether standard error is a terminal.
bool terminal_is_watching(void);

// From now on Ctrl+C, a hang-up or a request to terminate is only noted, so that there is time to
// tidy up.
void terminal_defer_interrupts(void);

// A file descriptor that can be read once a signal was noted, so that a wait can end; or -1.
int terminal_interrupt_descriptor(void);

bool terminal_was_interrupted(void);

// Fails if a signal was noted.
bool terminal_check_interrupt(JvError *error);

// Ends a command that has failed: reports the error, and returns the exit status. But if a signal
// was noted, it dies of that, which is how a shell knows to stop the loop that ran us.
int terminal_give_up(const JvError *error);
