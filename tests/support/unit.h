// cmocka, the headers that it needs first, and what it lacks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// Like assert_true, for a condition that makes the next lines safe. A failure leaves the test by
// longjmp, which cmocka does not declare. The abort is never reached, and tells the analyzer so.
#define require(condition)                            \
    do {                                              \
        if (!(condition)) {                           \
            fail_msg("%s does not hold", #condition); \
            abort();                                  \
        }                                             \
    } while (false)

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}

// The next number of a seeded sequence, from 0 to bound - 1. The generator is Knuth's for MMIX.
static inline int random_below(uint64_t *seed, int bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 32) % (uint64_t)bound);
}
