// A file that appears whole or not at all: it is written as a draft, and then gets its name.
// A symbolic link is followed, and a pipe or a device is written directly.
#pragma once

#include <stdio.h>

#include "common/juliaview.h"
#include "common/platform/platform.h"

typedef struct {
    const char *name; // As the caller gave it, for messages.
    JvDraft draft;
    char *target; // Where the draft will go, or NULL if it is written directly.
    bool only_new;
} JvWholeFile;

// `name` must outlive the file. Call jv_whole_file_close in the end, whatever has failed.
bool jv_whole_file_open(JvWholeFile *file, const char *name, JvError *error);

// The same for a file that never takes another's place. If "a.png" is taken when it is committed,
// it becomes "a-2.png", or "a-3.png", and `target` says so. `name` must have an extension.
bool jv_whole_file_open_new(JvWholeFile *file, const char *name, JvError *error);

bool jv_whole_file_write(JvWholeFile *file, const void *bytes, size_t count, JvError *error);

// Only now does the file appear.
bool jv_whole_file_commit(JvWholeFile *file, JvError *error);

// Unless the file was committed, this leaves things as they were before it was opened.
void jv_whole_file_close(JvWholeFile *file);
