// How a small view grows along the orbit of its centre.
#include "common/dynamics/spread.h"

constexpr double LOG_MAGNIFIED = -3;

JvSpread jv_spread_start(JvSet set, int power, FloatExp radius) {
    FloatExp zero = floatexp_of(0, 0, 0);
    double log_radius = jv_floatexp_log2(radius);
    return (JvSpread){
        .power = power,
        .size = set == JV_SET_JULIA ? radius : zero,
        .added = set == JV_SET_JULIA ? zero : radius,
        .log_size = set == JV_SET_JULIA ? log_radius : jv_floatexp_log2(zero),
        .log_record = fmin(log_radius, LOG_MAGNIFIED),
        .log_radius = log_radius,
        .log_trough = log_radius,
        .log_milestone = log_radius,
        .sensitivity = exp2(-log_radius),
        .sensitivity_so_far = exp2(-log_radius),
    };
}

void jv_spread_step(JvSpread *spread, FloatExp z) {
    // The derivative magnifies the view. But at 0 that vanishes, and size^d is what is left.
    FloatExp slope = floatexp_derivative(z, spread->power);
    FloatExp size = floatexp_add(floatexp_multiply(slope, spread->size), spread->added);
    double log_size = jv_floatexp_log2(size);
    if (log_size < spread->power * spread->log_size) {
        size = floatexp_power(spread->size, spread->power);
        log_size = jv_floatexp_log2(size);
    }
    spread->size = size;
    spread->log_size = log_size;
    spread->steps++;
    spread->sensitivity_so_far += log_size < -1000 ? INFINITY : exp2(-log_size);

    // A pass near 0 can leave as little as radius^d, and growing back from that is progress too.
    double log_trough = fmax(log_size, spread->power * spread->log_radius);
    if (log_trough < spread->log_trough - 3)
        spread->log_trough = spread->log_milestone = log_trough;
    if (log_size > spread->log_milestone + 3) {
        spread->log_milestone = log_size;
        spread->milestone_steps = spread->steps;
    }

    // A view inside the set creeps up to its final size for ever. That is no record.
    double log_record = fmin(log_size, LOG_MAGNIFIED);
    if (log_record <= spread->log_record + (log_record < LOG_MAGNIFIED ? 1.0 / 16 : 0))
        return;
    double kept = exp2(spread->log_record - log_record);
    spread->base = kept * spread->base + (1 - kept) * spread->steps;
    spread->log_record = log_record;

    spread->sensitivity = spread->sensitivity_so_far;
}

double jv_spread_final_sensitivity(const JvSpread *spread) {
    if (spread->log_record >= LOG_MAGNIFIED)
        return spread->sensitivity;
    double through_zero = exp2(-spread->power * spread->log_radius);
    return fmax(spread->sensitivity, fmin(spread->sensitivity_so_far, through_zero));
}

// On a parabolic point the view grows only in step with time, which is too slow to wait for.
bool jv_spread_has_stalled(const JvSpread *spread) {
    return spread->steps > 4096 + 4 * (double)spread->milestone_steps;
}

bool jv_spread_is_known(const JvSpread *spread) {
    return spread->log_record >= LOG_MAGNIFIED || jv_spread_has_stalled(spread);
}
