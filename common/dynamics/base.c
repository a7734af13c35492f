// The base of a view: the count at which its palette starts.
#include "common/dynamics/base.h"

JvBase jv_base_start(JvSet set, int power, FloatExp radius) {
    double log_radius = jv_floatexp_log2(radius);
    int exponent = (int)floor(log_radius);
    return (JvBase){
        .smaller = jv_spread_start(set, power, floatexp_of(1, 0, exponent)),
        .larger = jv_spread_start(set, power, floatexp_of(1, 0, exponent + 1)),
        .share_of_larger = log_radius - exponent,
    };
}

void jv_base_step(JvBase *base, FloatExp z) {
    if (!jv_spread_is_known(&base->smaller))
        jv_spread_step(&base->smaller, z);
    if (!jv_spread_is_known(&base->larger))
        jv_spread_step(&base->larger, z);
    base->steps++;
}

bool jv_base_is_known(const JvBase *base) {
    return jv_spread_is_known(&base->smaller) && jv_spread_is_known(&base->larger);
}

double jv_base_value(const JvBase *base) {
    return base->smaller.base + base->share_of_larger * (base->larger.base - base->smaller.base);
}
