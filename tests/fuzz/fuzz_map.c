// A libFuzzer target for .map files.
#include <stdlib.h>

#include "common/base/text.h"
#include "common/settings/palette_file.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JvError error;
    JV_LOCAL_PALETTE(palette);
    char *text = jv_text_normalize((const char *)data, size, &error);
    if (text && jv_colors_parse_map_file(&palette, text, &error) && palette.count < 2)
        abort();
    free(text);
    return 0;
}
