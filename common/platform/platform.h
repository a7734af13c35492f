// What the program needs from the operating system beyond ISO C: clocks, threads, files, folders
// and child processes. Each system implements it in files of its own, such as posix.c, so this
// header includes no system header beyond ISO C.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

#include "common/juliaview.h"

// Seconds on a clock that never goes back.
double jv_seconds(void);

// The local date and time, as in "20240229-235959".
typedef struct {
    char text[32];
} JvTimeStamp;

JvTimeStamp jv_time_stamp(void);

// A function that runs on another thread. A JvThread that is all zeros is no thread.
typedef struct {
    bool running; // It has been started, and not yet joined.
    uintptr_t handle;
} JvThread;

// Calls function(argument) on a new thread. If the system has no thread to give, the function is
// not called, `running` is false, and errno says why.
JvThread jv_thread_start(void *(*function)(void *), void *argument);

// Waits until the thread's function has returned. It does nothing if the thread is not running.
void jv_thread_join(JvThread *thread);

// A mutex and a condition variable. Each is ready for use when it is all zeros, needs no clean-up,
// and must not be copied while it is in use. The bytes hold the system's own type.
typedef struct {
    alignas(8) unsigned char bytes[48];
} JvMutex;

typedef struct {
    alignas(8) unsigned char bytes[48];
} JvCondition;

void jv_mutex_lock(JvMutex *mutex);
void jv_mutex_unlock(JvMutex *mutex);

// Unlocks the mutex, sleeps until it is woken, and locks the mutex again. It may also wake for no
// reason, so call it in a loop that tests what you are waiting for.
void jv_condition_wait(JvCondition *condition, JvMutex *mutex);

// Wakes every thread that waits for the condition.
void jv_condition_broadcast(JvCondition *condition);

// Remembers whether a function has run. It starts as all zeros.
typedef struct {
    alignas(8) unsigned char bytes[8];
} JvOnce;

// The first call with this JvOnce runs the function. No call returns before the function has ended.
void jv_run_once(JvOnce *once, void (*function)(void));

// Sleeps until it is woken, but only if the variable still has this value. No change can come
// between that test and the sleep. It may also wake for no reason, so call it in a loop.
void jv_atomic_wait(atomic_int *variable, int value);

// Wakes every thread that waits for the variable. Change the variable first.
void jv_atomic_wake_all(atomic_int *variable);

// From now on, whenever this process forks, the child calls the function.
void jv_call_after_fork(void (*function)(void));

// How many cores the calling thread may run on.
int jv_core_count(void);

// The system provides each page of memory when it is first written to. This asks for large pages
// here, of which a picture needs far fewer. It is only advice, and the system may ignore it.
void jv_memory_prefer_large_pages(void *memory, size_t bytes);

// The locale that a thread had before jv_locale_use_c.
typedef struct {
    void *handle;
} JvLocale;

// Switches this thread alone to the "C" locale, in which a number's decimal point is a period.
JvLocale jv_locale_use_c(void);
void jv_locale_restore(JvLocale previous);

// Loads a shared library, such as "libcuda.so.1", and returns the address of one of its functions.
// Returns NULL if either is missing. The library stays loaded until the program ends.
void *jv_shared_library_symbol(const char *library, const char *symbol);

// A file's version changes when the file is written, or when another file takes its name.
typedef struct {
    bool exists;      // It is there, and it is an ordinary file. If not, the rest is zero.
    uintmax_t number; // The number by which the file system knows the file: its inode.
    intmax_t bytes;
    intmax_t written_seconds, written_nanoseconds;
} JvFileVersion;

JvFileVersion jv_file_version(const char *path);
bool jv_file_version_equal(JvFileVersion a, JvFileVersion b);

bool jv_path_exists(const char *path);

// Whether something other than an ordinary file is there: a pipe, a device or a folder.
bool jv_path_is_special(const char *path);

// Whether the stream is an ordinary file with nothing in it.
bool jv_stream_is_empty_file(FILE *stream);

// The user's folder for what a program remembers between runs, and the one for pictures. Each
// function returns a path that the caller frees, or NULL. The folder need not exist.
char *jv_state_folder(JvError *error);
char *jv_pictures_folder(JvError *error);

// The functions from here on set errno when they fail.

// Follows symbolic links, and returns the path of the file itself, which need not exist. The caller
// frees the path.
char *jv_path_follow_links(const char *path);

// The caller frees the path.
char *jv_path_current_folder(void);

// Makes the missing folders on the way to the file `path`. Only the user may enter the new ones.
bool jv_path_make_folders(const char *path);

// Makes this folder and those on the way to it, if they are missing, as `mkdir -p` does.
bool jv_path_make_folder(const char *path);

// Renames a file. If another file has the new name, it is replaced in one step.
bool jv_path_rename(const char *path, const char *new_path);

// Renames a file, unless something has the new name. In that case errno is EEXIST.
bool jv_path_rename_if_free(const char *path, const char *new_path);

// A temporary file that will be renamed to `path` when it is complete, and so is made in the same
// folder. If the file system allows it, the file has no name until it is finished. Then nothing is
// left behind even if the program is killed.
typedef struct {
    FILE *stream;
    char *name; // The path of a hidden file, or NULL while it has no name. The caller frees it.
} JvTempFile;

bool jv_temp_file_create(JvTempFile *temp, const char *path);

// The same, but it gets the permissions of the file at `path`, if there is one. It fails if that
// file may not be written.
bool jv_temp_file_create_replacement(JvTempFile *temp, const char *path);

// Flushes the stream, and gives the file a hidden name if it has none yet.
bool jv_temp_file_finish(JvTempFile *temp, const char *path);

// A child process: another program, which reads what we write. All zeros is no process.
typedef struct {
    int id;             // It is 0 once the child has ended.
    FILE *input;        // The child's standard input.
    FILE *messages;     // What the child has written to its standard error.
    int status, signal; // How it ended: with this exit status, or killed by this signal.
} JvChild;

// The path by which a child can open its own standard output as a file.
extern const char JV_STANDARD_OUTPUT_PATH[];

// Runs the program arguments[0], which is looked for on PATH. No shell is involved. The list of
// arguments ends with NULL, and the child's standard output goes to `output`. Call jv_child_close
// in the end, even after a failure.
bool jv_child_start(JvChild *child, const char *const *arguments, FILE *output);

// Returns how many bytes were written, or -1. A signal can make that fewer than `count`. The caller
// must ignore SIGPIPE, or writing to a child that has ended kills our own process.
long jv_child_write(JvChild *child, const void *bytes, size_t count);

// Closes the child's input, and waits for it to end. If a signal interrupts the wait, errno is
// EINTR.
bool jv_child_wait(JvChild *child);

// Copies the end of what the child wrote to its standard error, as much as fits in `size` bytes.
void jv_child_read_messages(const JvChild *child, char *text, size_t size);

// Kills the child if it is still running, and closes the streams.
void jv_child_close(JvChild *child);
