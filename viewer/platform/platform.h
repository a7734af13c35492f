// What the window needs and GLUT does not offer, from X11 and POSIX.
#pragma once

#include <pthread.h>
#include <stdint.h>
#include <time.h>

#include "viewer/platform/keys.h"

// A function that runs on another thread. All zeros is none.
typedef struct {
    pthread_t thread;
    bool running;
} Task;

// If no thread is to be had, the function has run by the time that this returns.
Task platform_start_task(void *(*function)(void *), void *argument);
void platform_wait_for_task(Task *task);

// It changes when a file is written, or when another takes its name.
typedef struct {
    bool exists; // As an ordinary file.
    uintmax_t number;
    intmax_t bytes;
    struct timespec written_at;
} FileVersion;

FileVersion platform_file_version(const char *path);
bool platform_same_version(FileVersion a, FileVersion b);

// The functions from here on need the window's context to be current.

// Makes a held key repeat as down, down, down, up, so that it differs from a run of taps.
void platform_mark_key_repeats(void);

// The keyboard as it is now, whichever window has the focus.
Keyboard platform_keyboard(void);

// The name of one of GLUT's special keys; 0 if the program has no use for it.
int platform_special_key(int glut_key);

// Finds the key that types `name`. Of several, one that is down is taken.
Key platform_find_key(int name, const Keyboard *keyboard);

// Starts the screen saver's wait afresh, as a key would.
void platform_reset_screen_saver(void);

// Sleeps until the display has an event, or `descriptor` can be read, or for that many seconds,
// which may be INFINITY.
void platform_wait_for_event(int descriptor, double seconds);

// Returns when the display has done all that was asked of it.
void platform_wait_for_server(void);
