// The two ways in which Fractint gives a view.
#pragma once

#include "common/files/import/import.h"

enum { JV_PAR_MAX_VALUES = 10 };

// The value of a key, cut at each slash.
typedef struct {
    int count; // 0 if the key is absent. It may be more than `values` holds.
    const char *values[JV_PAR_MAX_VALUES];
} JvParList;

// Each sets the centre, radius and rotation, and lists a stretch as left out. Besides 4:3, the
// frame may have the shape `aspect`, which is its height over its width.
bool jv_par_view_center_mag(JvImport *import, const JvParList *list, double aspect, JvError *error);
bool jv_par_view_corners(JvImport *import, const JvParList *list, double aspect, JvError *error);
