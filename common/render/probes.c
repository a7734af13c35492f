// A fixed grid of points that the planner tries out.
#include "common/render/probes.h"

#include "common/dynamics/numbers.h"

// The grid is a square, 3 radii across, as a wide picture nearly is. It is turned and moved a
// little, so that no probe lies on an axis or opposite another.
constexpr double GRID_RADII = 3;
static const JvPair TURN = {0.99, 0.141};
static const JvPair SHIFT = {0.31, 0.17};

bool jv_probes_open(JvProbes *probes, JvError *error) {
    JvDeviceFacts facts;
    probes->cpu = jv_cpu_backend.open(&(JvMachine){.threads = 1}, &facts, error);
    return probes->cpu != nullptr;
}

void jv_probes_close(JvProbes *probes) {
    if (probes->cpu)
        jv_cpu_backend.close(probes->cpu);
}

void jv_probes_list_all(JvProbes *probes) {
    probes->count = JV_PROBES;
    for (int i = 0; i < JV_PROBES; i++)
        probes->list[i] = JV_LIST_ENTRY(i % JV_PROBE_SIDE, i / JV_PROBE_SIDE);
}

int jv_probes_number(const JvProbes *probes, int entry) {
    uint32_t pixel = probes->list[entry];
    return JV_LIST_ROW(pixel) * JV_PROBE_SIDE + JV_LIST_COLUMN(pixel);
}

void jv_probes_start(JvProbes *probes, const JvPlan *plan, double nudge) {
    JvDispatch *dispatch = &probes->dispatch;
    const JvGrid *view = &plan->grid;
    double cell = GRID_RADII / JV_PROBE_SIDE; // In radii.
    dispatch->plan = *plan;
    dispatch->plan.kernel = JV_KERNEL_TUNED;
    dispatch->plan.grid.width = dispatch->plan.grid.height = JV_PROBE_SIDE;
    dispatch->plan.grid.step = jv_pair(cell * jv_times(jv_complex(view->radius), jv_complex(TURN)));
    dispatch->plan.shading.coloring = JV_COLORING_SMOOTH;
    dispatch->tile = (JvTile){
        .columns = probes->count,
        .rows = 1,
        .samples = nudge > 0 ? JV_PROBE_NUDGES : 1,
        .list = probes->list,
        .output = JV_OUTPUT_COUNTS,
        .results = probes->counts,
        .pitch = probes->count,
        .marks_undecided = true,
    };
    double cells = nudge * 2 / fmin(view->width, view->height) / cell;
    for (int i = 0; i < JV_PROBE_NUDGES; i++) {
        double by = i % 2 ? cells : -cells;
        dispatch->offsets[i] = (JvPair){SHIFT.re + (i < 2 ? by : 0), SHIFT.im + (i < 2 ? 0 : by)};
    }
    probes->fresh = true;
}

bool jv_probes_run(JvProbes *probes, double seconds) {
    if (probes->count == 0)
        return true;
    JvCost cost = {0};
    JvError never;
    JvProgress progress =
        jv_cpu_backend.draw(probes->cpu, &probes->dispatch, probes->fresh, seconds, &cost, &never);
    probes->fresh = false;
    return progress == JV_PROGRESS_DONE;
}
