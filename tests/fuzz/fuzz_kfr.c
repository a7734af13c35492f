// A libFuzzer target for .kfr files.
#include "tests/fuzz/target.h"
#include "tests/fuzz/translate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_translate(&(JvImportFile){.name = "fuzz.kfr", .bytes = (const char *)data, .size = size});
    return 0;
}
