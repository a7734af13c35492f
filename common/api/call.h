// The way into the library from another program, and back out.
//
// The program may have set its thread's locale, floating-point modes, MPFR range and GPU context
// as it likes. Inside a call they are what the library expects, and afterwards they are put back.
#pragma once

#include <fenv.h>
#include <mpfr.h>

#include "common/base/error.h"
#include "common/platform/platform.h"
#include "common/render/backend.h"

typedef struct {
    JvError error; // For the work inside the call to fill in.
    bool uses_gpu;

    // What the caller had.
    JvLocale locale;
    fenv_t floating_point;
    mpfr_flags_t mpfr_flags;
    mpfr_exp_t mpfr_lowest, mpfr_highest;
    void *gpu_contexts[JV_BACKEND_CPU]; // For each row of the table of back ends that has a GPU.
} JvCall;

JvCall jv_call_enter(bool uses_gpu);

// Returns `succeeded`. If that is false, the call's error goes to `error`, unless that is NULL.
bool jv_call_leave(const JvCall *call, bool succeeded, JvError *error);

// Fails if an argument is NULL. `what` names it.
static inline bool jv_call_needs(JvCall *call, const void *argument, const char *what) {
    if (!argument)
        jv_fail(&call->error, JV_BAD_INPUT, "%s is NULL", what);
    return argument != nullptr;
}
