// One picture on its way from another viewer's file into a scene, and the steps that the formats
// share.
#pragma once

#include "common/scene/scene.h"

typedef struct {
    JvScene scene;
    char left_out[400]; // A list of what the scene cannot hold, or "".
} JvImport;

// Starts from the Mandelbrot set, with the default colours.
void jv_import_start(JvImport *import);

// Adds to the list of what is left out.
[[gnu::format(printf, 2, 3)]]
void jv_import_leave_out(JvImport *import, const char *format, ...);

// Reads a number, exactly or as a finite double. A message starts with `key`.
bool jv_import_decimal(JvDecimal *number, const char *key, const char *text, JvError *error);
bool jv_import_real(double *number, const char *key, const char *text, JvError *error);

// Whether the text is a number, and that is `value`. No number is too small to differ from 0.
bool jv_import_is(const char *text, int value);

// For a program whose imaginary axis points down.
void jv_import_conjugate(JvComplex *number);

// Rounds to that many significant digits, or to a double's if those are more.
void jv_import_round(JvDecimal *number, const mpfr_t value, size_t digits);

// The radius is factor · size^exponent, where `text` is a size above 0. Half of a size is exact.
bool jv_import_radius(JvImport *import, const char *key, const char *text, double factor,
                      int exponent, JvError *error);

// Any finite angle will do.
void jv_import_rotation(JvImport *import, double degrees);

// These two take the nearest value that a scene can have, and list one that it cannot.
bool jv_import_iterations(JvImport *import, const char *key, const char *text, JvError *error);
void jv_import_bailout(JvImport *import, double bailout);
