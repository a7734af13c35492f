// A libFuzzer target for .par files.
#include "tests/fuzz/target.h"
#include "tests/fuzz/translate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_translate(&(JvImportFile){
        .name = "fuzz.par", .bytes = (const char *)data, .size = size, .every_entry = true});
    return 0;
}
