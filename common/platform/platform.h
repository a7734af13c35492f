// The library's calls to the operating system beyond ISO C.
#pragma once

#include <stdio.h>

// Seconds on a clock that never goes back.
double jv_seconds(void);

// The local date and time, as in "20240229-235959".
typedef struct {
    char text[32];
} JvTimeStamp;

JvTimeStamp jv_time_stamp(void);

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
