// Allocates memory, and releases it at the end of a scope.
#include "common/base/memory.h"

#include <stdlib.h>

void *jv_allocate(size_t size, JvError *error) {
    void *memory = calloc(1, size);
    if (!memory)
        jv_fail(error, JV_FAILED, "out of memory");
    return memory;
}

void jv_free_scoped(void *address_of_pointer) {
    free(*(void **)address_of_pointer);
}
