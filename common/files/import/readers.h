// What the files of this folder share. The reader of a format fills in a JvImportedScene, and the
// writer turns that into text.
#pragma once

#include "common/base/text.h"
#include "common/files/import/import.h"
#include "common/scene/scene.h"

// Putting another viewer's numbers into a scene (convert.c). In these functions, `key` is the other
// viewer's name for the value. The message of a failure starts with it.

typedef struct {
    JvScene scene;
    char left_out[400]; // A list of the things that the scene cannot hold, or "".
} JvImportedScene;

// Starts from the Mandelbrot set, with the default colours. `import` must be all zeros before that,
// and must be cleared at the end.
void jv_import_start(JvImportedScene *import);
void jv_import_clear(JvImportedScene *import);

// Adds an item to the list of what is left out.
[[gnu::format(printf, 2, 3)]]
void jv_import_leave_out(JvImportedScene *import, const char *format, ...);

// Reads a number, exactly or as a finite double.
bool jv_import_decimal(JvDecimal *number, const char *key, const char *text, JvError *error);
bool jv_import_real(double *number, const char *key, const char *text, JvError *error);

// Whether the text is a number that equals `value` exactly. Even the tiniest number differs from 0.
bool jv_import_equals(const char *text, int value);

// Negates the imaginary part, for a viewer whose imaginary axis points down.
void jv_import_conjugate(JvComplex *number);

// Rounds to that many significant digits, but to no fewer than a double has.
void jv_import_round(JvDecimal *number, const mpfr_t value, size_t digits);

// Sets the radius to factor · size^exponent, where `text` is the size and must be above 0. It keeps
// enough digits that half of a size is exact.
bool jv_import_radius(JvImportedScene *import, const char *key, const char *text, double factor,
                      int exponent, JvError *error);

// The angle may be any finite number.
void jv_import_rotation(JvImportedScene *import, double degrees);

// If a scene cannot have the value, these two take the nearest that it can, and add to `left_out`.
bool jv_import_iterations(JvImportedScene *import, const char *key, const char *text,
                          JvError *error);
void jv_import_bailout(JvImportedScene *import, double bailout);

// Matching another viewer's colours (ramp.c). Most viewers go round the palette at a steady rate as
// the escape count grows. We go by a logarithm of the count. So the two cannot agree everywhere,
// and we make them agree at one low and one high count of the picture.

// A colour ramp says where a count is in the other viewer's palette, measured in colours. For a
// count that is x past `first`, that position is start + min(rate · x, gain · x^exponent). An
// exponent of 0 stands for ln x.
typedef struct {
    double colors; // The number of colours in one turn of the palette.
    double first, start, rate, gain, exponent;
} JvRamp;

// Sets the density and the offset. The rest of the scene must be filled in, but it may be outside
// the limits of a scene.
void jv_ramp_fit(JvScene *scene, const JvRamp *ramp);

// Collecting a translation's text and its remarks (writer.c)

// It starts as all zeros.
typedef struct {
    JvGrowingText text, remarks;
    int remark_count;
    bool is_tour;
} JvWriter;

// Adds the settings that other viewers' files can give, and a remark if something is left out.
// `entry` is the scene's name in a .par file, or NULL. If a value is beyond our limits, this fails
// and adds nothing.
bool jv_writer_add(JvWriter *writer, const JvImportedScene *import, const char *entry,
                   JvError *error);

// Adds the palette alone.
bool jv_writer_add_palette(JvWriter *writer, const JvImportedScene *import, JvError *error);

typedef enum { JV_ABOUT_ENTRY, JV_ABOUT_FILE } JvRemarkKind;

// Adds a line to the remarks. After a hundred remarks about single entries, the rest of those are
// only counted.
[[gnu::format(printf, 3, 4)]]
void jv_writer_remark(JvWriter *writer, JvRemarkKind kind, const char *format, ...);

// Moves what was written into `translation`.
bool jv_writer_finish(JvWriter *writer, JvTranslation *translation, JvError *error);

void jv_writer_free(JvWriter *writer);

// The readers. Each takes text that jv_text_normalize has made, and writes zeros into it. A
// JvImportedScene must have been started with jv_import_start.

bool jv_xpf_read(JvImportedScene *import, char *text, JvError *error);
bool jv_kfr_read(JvImportedScene *import, char *text, JvError *error);

// A .par file has many entries. This adds to the writer those that `file` asks for.
bool jv_par_translate(JvWriter *writer, char *text, const JvImportFile *file, JvError *error);

// Reads one entry, from the words between its braces. A .map file that it names is looked for from
// the folder of `file_name`.
bool jv_par_entry_read(JvImportedScene *import, char *words, const char *file_name, JvError *error);
