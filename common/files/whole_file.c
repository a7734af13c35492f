// Writes a file as a draft, and renames it when it is whole.
#include "common/files/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

static bool check(bool succeeded, const JvWholeFile *file, JvError *error) {
    // A long name is cut, to leave room for the reason.
    return succeeded ||
           jv_fail(error, JV_FAILED, "cannot write '%.400s': %s", file->name, strerror(errno));
}

bool jv_whole_file_open(JvWholeFile *file, const char *name, JvError *error) {
    *file = (JvWholeFile){.name = name};
    if (jv_path_is_special(name)) {
        file->draft.stream = fopen(name, "wb");
        return check(file->draft.stream != nullptr, file, error);
    }
    file->target = jv_path_follow_links(name);
    return check(file->target && jv_draft_create_replacement(&file->draft, file->target), file,
                 error);
}

bool jv_whole_file_open_new(JvWholeFile *file, const char *name, JvError *error) {
    *file = (JvWholeFile){.name = name, .target = jv_text_format("%s", name), .only_new = true};
    return check(file->target && jv_draft_create(&file->draft, name), file, error);
}

bool jv_whole_file_write(JvWholeFile *file, const void *bytes, size_t count, JvError *error) {
    return check(fwrite(bytes, 1, count, file->draft.stream) == count, file, error);
}

static bool take_free_name(JvWholeFile *file) {
    const char *extension = strrchr(file->name, '.');
    int stem_length = (int)(extension - file->name);
    for (int number = 2; !jv_path_rename_if_free(file->draft.name, file->target); number++) {
        if (errno != EEXIST)
            return false;
        free(file->target);
        file->target = jv_text_format("%.*s-%d%s", stem_length, file->name, number, extension);
        if (!file->target)
            return false;
    }
    return true;
}

static bool put_in_place(JvWholeFile *file) {
    return file->only_new ? take_free_name(file) : rename(file->draft.name, file->target) == 0;
}

bool jv_whole_file_commit(JvWholeFile *file, JvError *error) {
    JvDraft *draft = &file->draft;
    if (file->target && !check(jv_draft_finish(draft, file->target), file, error))
        return false;
    bool closed = fclose(draft->stream) == 0; // A full disk may show only now.
    draft->stream = nullptr;
    if (!check(closed && (!file->target || put_in_place(file)), file, error))
        return false;
    free(draft->name);
    draft->name = nullptr;
    return true;
}

void jv_whole_file_close(JvWholeFile *file) {
    if (file->draft.stream)
        fclose(file->draft.stream);
    if (file->draft.name)
        remove(file->draft.name);
    free(file->draft.name);
    free(file->target);
    *file = (JvWholeFile){0};
}
