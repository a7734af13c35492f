// The middle one of some times.
#include "viewer/commands/median.h"

#include <stdlib.h>

static int compare(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median_of(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, compare);
    return seconds[count / 2];
}
