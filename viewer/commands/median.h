// The middle one of some times.
#pragma once

#include <stddef.h>

// Sorts them on the way. There must be at least one.
double median_of(double *seconds, size_t count);
