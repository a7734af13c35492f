// The way into the library from another program, and back out.
#include "common/api/call.h"

JvCall jv_call_enter(bool uses_gpu) {
    JvCall call = {
        .uses_gpu = uses_gpu,
        .locale = jv_locale_use_c(),
        .mpfr_flags = mpfr_flags_save(),
        .mpfr_lowest = mpfr_get_emin(),
        .mpfr_highest = mpfr_get_emax(),
    };
    for (JvBackendChoice row = JV_BACKEND_BEST; uses_gpu && row < JV_BACKEND_CPU; row++)
        call.gpu_contexts[row] = jv_backend_row(row)->backend->gpu->current_context();
    fegetenv(&call.floating_point);
    fesetenv(FE_DFL_ENV);
    mpfr_set_emin(MPFR_EMIN_DEFAULT);
    mpfr_set_emax(MPFR_EMAX_DEFAULT);
    return call;
}

bool jv_call_leave(const JvCall *call, bool succeeded, JvError *error) {
    for (JvBackendChoice row = JV_BACKEND_BEST; call->uses_gpu && row < JV_BACKEND_CPU; row++)
        jv_backend_row(row)->backend->gpu->restore_context(call->gpu_contexts[row]);
    mpfr_set_emin(call->mpfr_lowest);
    mpfr_set_emax(call->mpfr_highest);
    mpfr_flags_restore(call->mpfr_flags, MPFR_FLAGS_ALL);
    fesetenv(&call->floating_point);
    jv_locale_restore(call->locale);
    if (!succeeded && error)
        *error = call->error;
    return succeeded;
}
