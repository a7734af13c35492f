// Fractint's .par files: finds the entries, and chooses among them.
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/files/import/readers.h"
#include "common/settings/palette_file.h"
#include "common/settings/scene_text.h"

enum { MAX_ENTRIES = 10000 }; // Fractint itself lists 2000.

typedef struct {
    const char *name;
    char *words; // What is between the braces, or NULL if the closing one is missing.
} Entry;

typedef struct {
    const char *file_name;
    int count;
    Entry entries[MAX_ENTRIES];
} Entries;

// The name is what comes before the brace on its line. Mail and notes may come before that.
static const char *last_line(char *text) {
    char *newline = strrchr(text, '\n');
    char *line = newline ? newline + 1 : text;
    return jv_text_split_off(&line, "\n");
}

// Braces also enclose comments, formulas and the like.
static bool names_an_entry(const char *name) {
    return *name && !jv_text_is(name, "comment") && !jv_text_take(&name, "frm:") &&
           !jv_text_take(&name, "ifs:") && !jv_text_take(&name, "lsys:");
}

static bool find_entries(Entries *found, char *text, JvError *error) {
    jv_par_join_lines(text);
    for (char *opening; (opening = strchr(text, '{'));) {
        *opening = '\0';
        Entry entry = {.name = last_line(text)};
        jv_text_take(&entry.name, "par:");
        text = opening + 1;
        char *closing = text + strcspn(text, "{}");
        if (*closing == '}') {
            *closing = '\0';
            entry.words = text;
            text = closing + 1;
        }
        if (!names_an_entry(entry.name))
            continue;
        if (found->count == MAX_ENTRIES)
            return jv_fail(error, JV_BAD_INPUT, "it has over %d entries", MAX_ENTRIES);
        found->entries[found->count++] = entry;
    }
    return found->count > 0 ||
           jv_fail(error, JV_BAD_INPUT, "it has no entry of the form name { key=value ... }");
}

static bool add_entry(JvWriter *writer, const Entries *found, int index, JvError *error) {
    const Entry *entry = &found->entries[index];
    if (!entry->words)
        return jv_fail(error, JV_BAD_INPUT, "its closing } is missing");
    [[gnu::cleanup(jv_import_clear)]] JvImportedScene import = {0};
    jv_import_start(&import);
    return jv_par_entry_read(&import, entry->words, found->file_name, error) &&
           jv_writer_add(writer, &import, entry->name, error);
}

// Fractint ignores letter case, and knows an entry by its first word.
static bool is_called(const char *name, const char *wanted) {
    return jv_text_take(&name, wanted) && (*name == '\0' || *name == ' ' || *name == '(');
}

// It prefers the exact name to one that only Fractint would accept. Returns -1 if there is neither.
static int index_of(const Entries *found, const char *wanted) {
    for (int i = 0; i < found->count; i++)
        if (strcmp(found->entries[i].name, wanted) == 0)
            return i;
    for (int i = 0; i < found->count; i++)
        if (is_called(found->entries[i].name, wanted))
            return i;
    return -1;
}

static bool refuse_name(const Entries *found, const char *wanted, JvError *error) {
    const char *nearest = found->entries[0].name;
    for (int i = 1; i < found->count; i++)
        if (jv_text_distance(wanted, found->entries[i].name) < jv_text_distance(wanted, nearest))
            nearest = found->entries[i].name;
    return jv_fail(error, JV_BAD_INPUT, "it has no entry '%s'; the nearest name is '%s'",
                   jv_text_excerpt(wanted).text, jv_text_excerpt(nearest).text);
}

static bool add_named(JvWriter *writer, const Entries *found, const char *wanted, JvError *error) {
    int index = index_of(found, wanted);
    if (index < 0)
        return refuse_name(found, wanted, error);
    return add_entry(writer, found, index, error) ||
           jv_fail(error, error->status, "entry '%s': %s",
                   jv_text_excerpt(found->entries[index].name).text, error->message);
}

// For a tour, this adds every entry that we can draw. Otherwise it adds the first of them.
static bool add_drawable(JvWriter *writer, const Entries *found, JvError *error) {
    JvError first_refusal = {0};
    int added = 0;
    for (int i = 0; i < found->count && (writer->is_tour || added == 0); i++) {
        JvExcerpt name = jv_text_excerpt(found->entries[i].name);
        JvError refusal;
        if (add_entry(writer, found, i, &refusal)) {
            added++;
            if (!writer->is_tour)
                jv_writer_remark(writer, JV_ABOUT_FILE, "took entry '%s' (%d of %d)", name.text,
                                 i + 1, found->count);
        } else if (refusal.status == JV_BAD_INPUT) {
            jv_writer_remark(writer, JV_ABOUT_ENTRY, "skipped entry '%s': %s", name.text,
                             refusal.message);
            if (i == 0)
                first_refusal = refusal;
        } else {
            *error = refusal;
            return false;
        }
        if (writer->text.length > JV_MAX_SCENE_BYTES)
            return jv_fail(error, JV_BAD_INPUT,
                           "its entries make a tour of over %d MiB: choose one of them",
                           JV_MAX_SCENE_MIB);
    }
    return added > 0 ||
           jv_fail(error, JV_BAD_INPUT, "%sentry '%s': %s",
                   found->count > 1 ? "none of its entries can be drawn; " : "",
                   jv_text_excerpt(found->entries[0].name).text, first_refusal.message);
}

bool jv_par_translate(JvWriter *writer, char *text, const JvImportFile *file, JvError *error) {
    JV_SCOPED_MEMORY Entries *found = jv_allocate(sizeof *found, error);
    if (!found)
        return false;
    found->file_name = file->name;
    writer->is_tour = file->every_entry && !file->entry;
    return find_entries(found, text, error) &&
           (file->entry ? add_named(writer, found, file->entry, error)
                        : add_drawable(writer, found, error));
}
