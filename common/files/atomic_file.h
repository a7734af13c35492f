// Writes a file atomically, which means that it appears complete or not at all. The bytes go into a
// temporary file, which is renamed at the end. If the name is a symbolic link, the link is
// followed. A pipe or a device cannot be replaced, so it is written directly.
#pragma once

#include "common/platform/platform.h"

typedef struct {
    const char *name; // The name as the caller gave it, for messages.
    JvTempFile temp;
    char *target;  // The path that the file will get, or NULL if it is written directly.
    bool only_new; // It must not replace another file.
} JvAtomicFile;

// `name` must outlive the file. Call jv_atomic_file_close in the end, even after a failure.
bool jv_atomic_file_open(JvAtomicFile *file, const char *name, JvError *error);

// The same for a file that never replaces another. If "a.png" exists when the file is committed, it
// becomes "a-2.png", or "a-3.png" and so on, and `target` says which. `name` must have an
// extension.
bool jv_atomic_file_open_new(JvAtomicFile *file, const char *name, JvError *error);

bool jv_atomic_file_write(JvAtomicFile *file, const void *bytes, size_t count, JvError *error);

// Gives the file its name. Only now does it appear.
bool jv_atomic_file_commit(JvAtomicFile *file, JvError *error);

// If the file was not committed, this leaves everything as it was before the file was opened.
void jv_atomic_file_close(JvAtomicFile *file);

// Does all of the above, for a file whose bytes are in memory.
bool jv_atomic_file_save(const char *name, const void *bytes, size_t count, JvError *error);
