// Reads palettes from other viewers' files: Fractint's .map and .par, and Kalles Fraktaler's .kfr.
// On failure, every function leaves the palette unchanged, and its message does not name the file.
#pragma once

#include "common/scene/scene.h"

// Lists of colours. Each function takes text that jv_text_normalize has made.

// Reads the text of a .map file, which has red, green and blue on each line.
bool jv_colors_parse_map_file(JvPalette *palette, const char *text, JvError *error);

// Reads the packed value of `colors=` in a .par file.
bool jv_colors_parse_packed(JvPalette *palette, const char *text, JvError *error);

// Reads the value of `Colors:` in a .kfr file.
bool jv_colors_parse_kfr(JvPalette *palette, const char *text, JvError *error);

// Prepares the text of a .par file for reading. It drops the comments, and joins each line that
// ends in a backslash to the next.
void jv_par_join_lines(char *text);

// Files. A name may come from a stranger's file, so these functions read only ordinary files, and
// only up to a fixed size.

// Whether the text ends in .map, .par or .kfr, in either letter case.
bool jv_palette_file_is_name(const char *text);

// `name` must have one of those extensions. A .par file gives the first colours that it holds or
// names.
bool jv_palette_file_read(JvPalette *palette, const char *name, JvError *error);

// Reads a .map file that the file `par_name` names. It is looked for beside that file, and in
// ../map.
bool jv_palette_file_par_map(JvPalette *palette, const char *map_name, const char *par_name,
                             JvError *error);

// Reads the value of `colors=` in the file `par_name`. The value is either packed colours, or @ and
// the name of a .map file.
bool jv_palette_file_par_colors(JvPalette *palette, const char *value, const char *par_name,
                                JvError *error);
