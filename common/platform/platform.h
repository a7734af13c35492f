// What the program needs from the operating system beyond ISO C: clocks, threads, files, folders
// and child processes. Each system implements it in one file, such as posix.c, so this header
// includes only headers of ISO C.
#pragma once

#include <stdint.h>
#include <stdio.h>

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

// The functions from here on set errno when they fail.

// Follows symbolic links to the path of the file itself, which need not exist. The caller frees it.
char *jv_path_follow_links(const char *path);

// The caller frees it.
char *jv_path_current_folder(void);

// Makes those of the folders on the way to the file `path` that are missing, for the user alone.
bool jv_path_make_folders(const char *path);

// Makes this folder and those on the way to it, if they are missing, as `mkdir -p` does.
bool jv_path_make_folder(const char *path);

// Renames a file, unless something has the new name: then errno is EEXIST.
bool jv_path_rename_if_free(const char *path, const char *new_path);

// A file in the making, in the folder of the path that it is meant for. Where the file system
// allows it, it has no name until it is finished, so that not even a kill leaves anything behind.
typedef struct {
    FILE *stream;
    char *name; // A hidden, temporary one, or NULL. The caller frees it.
} JvDraft;

bool jv_draft_create(JvDraft *draft, const char *path);

// The same, with the permissions of the file at `path`, if there is one. Fails if that file may
// not be written.
bool jv_draft_create_replacement(JvDraft *draft, const char *path);

// Writes out what the stream still holds, and makes sure that the draft has a name.
bool jv_draft_finish(JvDraft *draft, const char *path);

// Another program, which reads what we write. All zeros is none.
typedef struct {
    int id; // 0 once it has ended.
    FILE *input, *messages;
    int status, signal; // How it ended: with this exit status, or of this signal.
} JvChild;

// Runs arguments[0], which is looked for on PATH, with no shell. The list ends with NULL. Its
// standard output is `output`. Call jv_child_close in the end, whatever has failed.
bool jv_child_start(JvChild *child, const char *const *arguments, FILE *output);

// Returns how many bytes it took, which a signal may cut short, or -1. Unless SIGPIPE is ignored,
// writing to a child that has ended kills us.
long jv_child_write(JvChild *child, const void *bytes, size_t count);

// Ends its input, and waits for it to end. A signal cuts that short, with EINTR.
bool jv_child_wait(JvChild *child);

// The end of what it wrote to standard error, as much as fits.
void jv_child_last_words(const JvChild *child, char *text, size_t size);

// Kills it, if it is still running.
void jv_child_close(JvChild *child);
