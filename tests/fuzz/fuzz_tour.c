// A libFuzzer target for scene and tour text, and so for every setting. It also types the text at
// the window's prompt.
#include "tests/fuzz/check.h"
#include "tests/fuzz/target.h"

enum { MOST_STEPS = 4 };
constexpr double PATIENCE = 0.003; // Seconds, for following the set.

static JvScene from, between;

// From the step before it, whose scene is `from`.
static void check_transition(JvTour *tour, int index, double share) {
    JvError error;
    JvTransition transition = {0};
    if (jv_tour_start_transition(tour, &transition, &from, index - 1, index, PATIENCE, &error) ==
            JV_PROGRESS_DONE &&
        jv_transition_scene(&transition, share, &between, PATIENCE, &error) == JV_PROGRESS_DONE)
        fuzz_check_scene(&between);
    jv_transition_clear(&transition);
}

static void check_tour(JvTour *tour, double share) {
    JvError error;
    for (int index = 0; index < jv_tour_count(tour) && index < MOST_STEPS; index++) {
        if (index > 0)
            check_transition(tour, index, share);
        if (jv_tour_scene(tour, index, &from, PATIENCE, &error) != JV_PROGRESS_DONE)
            return;
        fuzz_check_scene(&from);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double shares[] = {2e-7, 0.1, 0.5, 0.8, 1 - 2e-7};
    JvError error;
    char *text = fuzz_text(data, size);
    jv_scene_default(&from);
    if (jv_settings_apply_line(&from, text, &error))
        fuzz_check_scene(&from);
    JvTour *tour = fuzz_read_tour(text, size, &error);
    if (tour)
        check_tour(tour, shares[size % (sizeof shares / sizeof *shares)]);
    jv_tour_destroy(tour);
    jv_scene_clear(&from);
    jv_scene_clear(&between);
    free(text);
    return 0;
}
