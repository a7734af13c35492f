// Watches the slope along a reference orbit, which shrinks without end only if a cycle attracts it.
#include "common/dynamics/attraction.h"

#include <float.h>

#include "common/kernel/bla.h"

enum {
    // An orbit of 0 that escapes within the highest limit never has a slope below 2^-this.
    ATTRACTED_BITS = 80,
    SHORTEST_REPEAT = 256,
};

JvAttraction jv_attraction_start(int power) {
    return (JvAttraction){.power = power, .log_nearest = INFINITY};
}

static double log_slope_at(const JvAttraction *attraction, double log_z) {
    return log2(attraction->power) + (attraction->power - 1) * log_z;
}

// The slope counts from the last time that the orbit came much nearer to 0 than before, and allows
// for one more such pass.
bool jv_attraction_of_point(JvAttraction *attraction, double log_z) {
    attraction->log_slope += log_slope_at(attraction, log_z);
    if (log_z < attraction->log_nearest - 1) {
        attraction->log_nearest = fmin(log_z, 0);
        attraction->log_slope = 0;
    }
    return attraction->log_slope < attraction->power * attraction->log_nearest - ATTRACTED_BITS;
}

void jv_attraction_list_period(JvOrbitTables *tables, int period) {
    int *periods = tables->periods;
    int count = 0;
    while (count < JV_MOST_PERIODS && periods[count] > 0 && periods[count] < period)
        count++;
    if (count == JV_MOST_PERIODS) {
        count--;
        for (int i = JV_MOST_PERIODS / 4 * 3; i < count; i++)
            periods[i] = periods[i + 1];
    }
    periods[count] = period;
}

bool jv_attraction_of_view(JvAttraction *attraction, JvOrbitTables *tables, int steps, double log_z,
                           double log_view) {
    attraction->log_slope += log_slope_at(attraction, log_z);
    attraction->log_view_slope += log_slope_at(attraction, jv_log2_sum(log_z, log_view));
    if (log_z < attraction->log_nearest && attraction->log_slope < log2(JV_WORST_GUESS))
        jv_attraction_list_period(tables, steps);
    attraction->log_nearest = fmin(attraction->log_nearest, log_z);
    return attraction->log_view_slope < -ATTRACTED_BITS;
}

static bool is_periodic(const JvOrbitTables *tables, int first, int last, int period) {
    for (int m = first; m <= last; m++) {
        FloatExp z = floatexp_from_table(tables->floatexp_points[m]);
        FloatExp before = floatexp_from_table(tables->floatexp_points[m - period]);
        if (floatexp_add(z, floatexp_scale(before, -1)).exponent >= z.exponent - 2 * FLT_MANT_DIG)
            return false;
    }
    return true;
}

// It looks only when the steps have doubled, and after the whole view has had its chance.
int jv_attraction_repeat(const JvAttraction *attraction, const JvOrbitTables *tables, int steps) {
    if ((steps & (steps - 1)) != 0 || attraction->log_slope > -2 * ATTRACTED_BITS)
        return 0;
    for (int i = 0; i < JV_MOST_PERIODS && tables->periods[i] > 0; i++) {
        int period = tables->periods[i];
        int repeat = (SHORTEST_REPEAT + period - 1) / period * period;
        int first = steps - repeat - JV_CUT_MARGIN;
        if (first > period && is_periodic(tables, first, steps, period))
            return repeat;
    }
    return 0;
}
