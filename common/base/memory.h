// Allocates memory, and releases it at the end of a scope.
#pragma once

#include <stddef.h>

#include "common/base/error.h"

// Returns `size` bytes that are all zeros, which the caller frees, or NULL on failure.
void *jv_allocate(size_t size, JvError *error);

// Put this before the declaration of a local pointer, which may be NULL. The compiler then frees
// the memory on every way out of the pointer's scope.
#define JV_SCOPED_MEMORY [[gnu::cleanup(jv_free_scoped)]]

void jv_free_scoped(void *address_of_pointer);
