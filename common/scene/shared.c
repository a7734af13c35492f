// Counts the users of shared bytes, and frees the bytes after the last one.
#include "common/scene/shared.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct JvShared {
    atomic_long users;
    alignas(max_align_t) unsigned char bytes[];
};

static void release(JvShared *shared) {
    if (!shared)
        return;
    long users = atomic_fetch_sub(&shared->users, 1);
    assert(users > 0);
    if (users == 1)
        free(shared);
}

const void *jv_shared_store(JvShared **shared, const void *bytes, size_t size) {
    JvShared *copy = malloc(sizeof *copy + size);
    if (!copy)
        abort();
    atomic_init(&copy->users, 1);
    memcpy(copy->bytes, bytes, size);
    release(*shared); // This comes last, because `bytes` may point into the old value.
    *shared = copy;
    return copy->bytes;
}

void jv_shared_assign(JvShared **to, JvShared *from) {
    if (*to == from)
        return;
    if (from)
        atomic_fetch_add(&from->users, 1);
    release(*to);
    *to = from;
}
