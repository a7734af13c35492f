// Follows how a small view grows along the orbit of its centre, and finds the palette origin.
#include "common/dynamics/magnification.h"

// A view counts as magnified once its radius is 2^this.
constexpr double LOG_MAGNIFIED = -3;

JvMagnification jv_magnification_start(JvSet set, int power, FloatExp radius) {
    assert(power >= JV_MIN_POWER && power <= JV_MAX_POWER);
    FloatExp zero = floatexp_of(0, 0, 0);
    double log_radius = jv_floatexp_log2(radius);
    return (JvMagnification){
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

void jv_magnification_step(JvMagnification *view, FloatExp z) {
    // The derivative magnifies the view. But near 0 the derivative vanishes, and then the new size
    // is size^d.
    FloatExp derivative = floatexp_derivative(z, view->power);
    FloatExp size = floatexp_add(floatexp_multiply(derivative, view->size), view->added);
    double log_size = jv_floatexp_log2(size);
    if (log_size < view->power * view->log_size) {
        size = floatexp_power(view->size, view->power);
        log_size = jv_floatexp_log2(size);
    }
    view->size = size;
    view->log_size = log_size;
    view->steps++;
    view->sensitivity_so_far += log_size < -1000 ? INFINITY : exp2(-log_size);

    // A pass near 0 can leave as little as radius^d, and growing back from that is progress too.
    double log_trough = fmax(log_size, view->power * view->log_radius);
    if (log_trough < view->log_trough - 3)
        view->log_trough = view->log_milestone = log_trough;
    if (log_size > view->log_milestone + 3) {
        view->log_milestone = log_size;
        view->milestone_steps = view->steps;
    }

    // A view inside the set grows ever more slowly towards its final size. Such tiny gains do not
    // count as records.
    double log_record = fmin(log_size, LOG_MAGNIFIED);
    if (log_record <= view->log_record + (log_record < LOG_MAGNIFIED ? 1.0 / 16 : 0))
        return;
    view->log_record = log_record;
    view->sensitivity = view->sensitivity_so_far;
}

double jv_magnification_final_sensitivity(const JvMagnification *view) {
    if (view->log_record >= LOG_MAGNIFIED)
        return view->sensitivity;
    double through_zero = exp2(-view->power * view->log_radius);
    return fmax(view->sensitivity, fmin(view->sensitivity_so_far, through_zero));
}

// On a parabolic point the view grows only in proportion to the steps, which is too slow to wait
// for.
bool jv_magnification_has_stalled(const JvMagnification *view) {
    return view->steps > 4096 + 4 * (double)view->milestone_steps;
}

bool jv_magnification_is_known(const JvMagnification *view) {
    return view->log_record >= LOG_MAGNIFIED || jv_magnification_has_stalled(view);
}

// The palette origin

JvPaletteOrigin jv_palette_origin_start(JvSet set, int power, FloatExp radius) {
    double log_radius = jv_floatexp_log2(radius);
    int exponent = (int)floor(log_radius);
    return (JvPaletteOrigin){
        .views = {jv_magnification_start(set, power, floatexp_of(1, 0, exponent)),
                  jv_magnification_start(set, power, floatexp_of(1, 0, exponent + 1))},
        .share_of_larger = log_radius - exponent,
    };
}

// Each step that sets a record joins the mean, with a weight that is its share of the new size. So
// the mean is over the last few doublings, and changes smoothly with the view.
void jv_palette_origin_step(JvPaletteOrigin *origin, FloatExp z) {
    for (int i = 0; i < 2; i++) {
        JvMagnification *view = &origin->views[i];
        if (jv_magnification_is_known(view))
            continue;
        double log_old_record = view->log_record;
        jv_magnification_step(view, z);
        if (view->log_record > log_old_record) {
            double kept = exp2(log_old_record - view->log_record);
            origin->mean_steps[i] = kept * origin->mean_steps[i] + (1 - kept) * view->steps;
        }
    }
    origin->steps++;
}

bool jv_palette_origin_is_known(const JvPaletteOrigin *origin) {
    return jv_magnification_is_known(&origin->views[0]) &&
           jv_magnification_is_known(&origin->views[1]);
}

double jv_palette_origin_value(const JvPaletteOrigin *origin) {
    const double *steps = origin->mean_steps;
    return steps[0] + origin->share_of_larger * (steps[1] - steps[0]);
}
