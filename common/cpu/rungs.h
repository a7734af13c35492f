// The CPU's schedule for the lower rungs: a thread claims runs of pixels, and draws each to its
// end.
#pragma once

#include "common/cpu/thread.h"
#include "common/kernel/cursor.h"
#include "common/kernel/ladder.h"

// A claim is never cut short, so it is kept to about a millisecond even if no pixel escapes.
enum { STEPS_IN_CLAIM = 500000 };

JV_INLINE bool lower_rung(Variant variant, JvKernel rung, const JvCpuTask *task,
                          const KernelParams *params) {
    Shares shares =
        shares_of(&params->tile, task->workers, STEPS_IN_CLAIM / (params->limit + 64) + 1);
    Cursor cursor = {0};
    while (cursor_has_run(&cursor, &params->tile, shares, task->counter)) {
        Place place = cursor_next(&cursor);
        if (rung == JV_KERNEL_BOOK)
            rung_book(params, &task->dispatch->plan.grid, variant, place);
        else if (rung == JV_KERNEL_TEXTBOOK)
            rung_textbook(params, variant, place);
        else
            rung_unrolled(params, variant, place);
        if (!cursor_in_claim(&cursor) && work_time_is_up(task->deadline))
            return false;
    }
    return true;
}
