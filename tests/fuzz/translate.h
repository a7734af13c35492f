// What the fuzzers of other viewers' formats share.
#pragma once

#include "common/files/import/import.h"
#include "tests/fuzz/check.h"

// Whatever is translated must be text that we can read back.
static inline void fuzz_translate(const JvImportFile *file) {
    JvTranslation translation;
    JvError error;
    if (!jv_import_translate(&translation, file, &error))
        return;
    JvTour *tour = fuzz_read_tour(translation.text, strlen(translation.text), &error);
    fuzz_require(tour, error.message);
    jv_tour_destroy(tour);
    jv_translation_free(&translation);
}
