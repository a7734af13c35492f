// Writes a temporary file, and renames it when it is complete.
#include "common/files/atomic_file.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

static bool check(bool succeeded, const JvAtomicFile *file, JvError *error) {
    // A long name is cut, to leave room for the reason.
    return succeeded ||
           jv_fail(error, JV_FAILED, "cannot write '%.400s': %s", file->name, strerror(errno));
}

bool jv_atomic_file_open(JvAtomicFile *file, const char *name, JvError *error) {
    *file = (JvAtomicFile){.name = name};
    if (jv_path_is_special(name)) {
        file->temp.stream = fopen(name, "wb");
        return check(file->temp.stream != nullptr, file, error);
    }
    file->target = jv_path_follow_links(name);
    return check(file->target && jv_temp_file_create_replacement(&file->temp, file->target), file,
                 error);
}

bool jv_atomic_file_open_new(JvAtomicFile *file, const char *name, JvError *error) {
    assert(strchr(name, '.'));
    *file = (JvAtomicFile){.name = name, .target = jv_text_format("%s", name), .only_new = true};
    return check(file->target && jv_temp_file_create(&file->temp, name), file, error);
}

bool jv_atomic_file_write(JvAtomicFile *file, const void *bytes, size_t count, JvError *error) {
    assert(file->temp.stream);
    return check(fwrite(bytes, 1, count, file->temp.stream) == count, file, error);
}

static bool take_free_name(JvAtomicFile *file) {
    const char *extension = strrchr(file->name, '.');
    int stem_length = (int)(extension - file->name);
    for (int number = 2; !jv_path_rename_if_free(file->temp.name, file->target); number++) {
        if (errno != EEXIST)
            return false;
        free(file->target);
        file->target = jv_text_format("%.*s-%d%s", stem_length, file->name, number, extension);
        if (!file->target)
            return false;
    }
    return true;
}

static bool put_in_place(JvAtomicFile *file) {
    return file->only_new ? take_free_name(file) : jv_path_rename(file->temp.name, file->target);
}

bool jv_atomic_file_commit(JvAtomicFile *file, JvError *error) {
    assert(file->temp.stream);
    JvTempFile *temp = &file->temp;
    if (file->target && !check(jv_temp_file_finish(temp, file->target), file, error))
        return false;
    bool closed = fclose(temp->stream) == 0; // A full disk may show only now.
    temp->stream = nullptr;
    if (!check(closed && (!file->target || put_in_place(file)), file, error))
        return false;
    free(temp->name);
    temp->name = nullptr;
    return true;
}

void jv_atomic_file_close(JvAtomicFile *file) {
    if (file->temp.stream)
        fclose(file->temp.stream);
    if (file->temp.name)
        remove(file->temp.name);
    free(file->temp.name);
    free(file->target);
    *file = (JvAtomicFile){0};
}

bool jv_atomic_file_save(const char *name, const void *bytes, size_t count, JvError *error) {
    JvAtomicFile file;
    bool written = jv_atomic_file_open(&file, name, error) &&
                   jv_atomic_file_write(&file, bytes, count, error) &&
                   jv_atomic_file_commit(&file, error);
    jv_atomic_file_close(&file);
    return written;
}
