// The choice of passes, against a model of a back end whose costs are known.
#include "tests/support/unit.h"

#include <math.h>

#include "common/render/progressive.h"

static const JvSize SIZE = {1920, 1080};

typedef struct {
    int limit, samples;
    double outside; // Seconds for the whole picture, whatever the limit.
    double inside;  // Seconds more for each iteration of the limit.
} Model;

static double cost_of(Model model, JvPass pass) {
    double limit = pass.most_moves ? pass.most_moves : model.limit;
    double samples = pass.samples ? pass.samples : model.samples;
    return (model.outside + model.inside * limit) * samples / pow(fmax(1, pass.shrink), 2);
}

// Where the limit costs anything, some pixels use all the moves that they get.
static JvCost cost_so_far(Model model, double seconds, double share) {
    return (JvCost){seconds, share, model.inside > 0};
}

static void start(JvProgressive *progressive, Model model) {
    JvChoices choices = {.most_moves = model.limit, .samples = model.samples};
    jv_progressive_start(progressive, SIZE, choices);
}

// Starts a scene, and returns how many slices it takes until a pass is done. That is `shown`.
static int first_picture(JvProgressive *progressive, Model model, JvPass *shown) {
    start(progressive, model);
    double spent = 0;
    for (int slices = 1;; slices++) {
        *shown = progressive->pass;
        double cost = cost_of(model, *shown);
        spent = fmin(cost, spent + jv_progressive_slice(progressive));
        bool done = spent == cost;
        // A third of the pixels are cheap and finish at once, which flatters the share.
        if (jv_progressive_advance(progressive, done,
                                   cost_so_far(model, spent, 0.3 + 0.7 * spent / cost)))
            spent = 0;
        if (done)
            return slices;
    }
}

static void finish_pass(JvProgressive *progressive, Model model) {
    JvCost cost = cost_so_far(model, cost_of(model, progressive->pass), 1);
    assert_true(jv_progressive_advance(progressive, true, cost));
}

static void an_ordinary_frame_is_one_slice_at_full_size_and_one_sample(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    assert_int_equal(first_picture(&progressive, (Model){1000, 1, 0.002, 0}, &pass), 1);
    assert_true(pass.shrink <= 1 && pass.samples == 1 && !pass.most_moves && !pass.clear);
    assert_int_equal(progressive.stage, JV_STAGE_FINISHED);
}

static void a_slow_back_end_gets_big_pixels_and_keeps_the_limit(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    Model slow = {1000, 1, 0.3, 0};
    first_picture(&progressive, slow, &pass);
    assert_int_equal(first_picture(&progressive, slow, &pass), 1);
    assert_in_range(pass.shrink, 4, 6);
    assert_int_equal(pass.most_moves, 0);
}

static void the_highest_limit_soon_moves_in_one_slice_a_frame(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    Model heavy = {JV_MAX_ITERATIONS, 1, 0.005, 1e-4};
    assert_in_range(first_picture(&progressive, heavy, &pass), 2, 10);
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(first_picture(&progressive, heavy, &pass), 1);
    assert_in_range(pass.most_moves, 4000, 13000); // 64 * 0.02 s / 1e-4 s is the most that fits.
}

static void pixels_are_small_again_as_soon_as_the_scene_is_cheap(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    first_picture(&progressive, (Model){JV_MAX_ITERATIONS, 1, 0.005, 1e-4}, &pass);
    for (int frame = 0; frame < 2; frame++)
        first_picture(&progressive, (Model){1000, 1, 0.002, 0}, &pass);
    assert_true(pass.shrink <= 1 && !pass.most_moves);
}

static void the_coarsest_pass_is_never_given_up(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    first_picture(&progressive, (Model){1000, 1, 10, 0}, &pass);
    assert_true(pass.clear);
}

static void any_scene_improves_with_each_pass_and_ends_finished(void **state) {
    (void)state;
    uint64_t seed = 7;
    JvProgressive progressive = {0};
    for (int trial = 0; trial < 500; trial++) {
        Model model = {1 << random_below(&seed, 31), 1 + 3 * random_below(&seed, 2),
                       pow(10, -random_below(&seed, 5)), pow(10, -3 - random_below(&seed, 9))};
        JvPass last;
        first_picture(&progressive, model, &last);
        while (progressive.stage != JV_STAGE_FINISHED) {
            assert_true(progressive.pass.clear);
            assert_true(cost_of(model, progressive.pass) > cost_of(model, last));
            last = progressive.pass;
            finish_pass(&progressive, model);
        }
        assert_true(cost_of(model, last) == cost_of(model, (JvPass){0}));
    }
}

static void only_undecided_pixels_call_for_a_pass_with_more_moves(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    first_picture(&progressive, (Model){JV_MOST_MOVES, 1, 0.002, 0}, &pass);
    assert_true(pass.most_moves > 0);
    assert_int_equal(progressive.stage, JV_STAGE_FINISHED);

    Model heavy = {JV_MOST_MOVES, 1, 0.005, 1e-4};
    first_picture(&progressive, heavy, &pass);
    assert_int_equal(progressive.stage, JV_STAGE_SHARP);
    assert_true(progressive.pass.most_moves == pass.most_moves && progressive.pass.clear);
    finish_pass(&progressive, heavy);
    assert_int_equal(progressive.stage, JV_STAGE_FULL);
    assert_true(progressive.undecided == 0);
    assert_true(jv_progressive_advance(&progressive, true, (JvCost){1, 1, 1920 * 1080 / 4}));
    assert_true(progressive.undecided == 0.25);
}

static void a_quick_pass_gets_more_moves_while_it_leaves_much_undecided(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    int last_moves = 0;
    for (int frame = 0; frame < 4; frame++) {
        start(&progressive, (Model){JV_MOST_MOVES, 1, 0, 0});
        assert_true(progressive.pass.most_moves > last_moves);
        last_moves = progressive.pass.most_moves;
        assert_true(jv_progressive_advance(&progressive, true, (JvCost){0.001, 1, 1920L * 1080}));
    }
}

static void a_borrowed_draft_is_drawn_again_and_no_coarser(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvChoices choices = {.most_moves = 1000, .samples = 1, .borrowed = true};
    jv_progressive_start(&progressive, SIZE, choices);
    finish_pass(&progressive, (Model){1000, 1, 0.002, 0});
    assert_int_equal(progressive.stage, JV_STAGE_REPLAN);
    choices.borrowed = false;
    jv_progressive_resume(&progressive, choices);
    assert_true(progressive.pass.shrink <= 1 && progressive.pass.clear);
    finish_pass(&progressive, (Model){1000, 1, 0.002, 0});
    assert_int_equal(progressive.stage, JV_STAGE_FINISHED);
}

static void a_deep_view_never_gets_a_limit_that_leaves_it_black(void **state) {
    (void)state;
    JvProgressive progressive = {.seconds_per_pixel = 1};
    jv_progressive_start(&progressive, SIZE, (JvChoices){.most_moves = 1000000, .base = 36000});
    assert_in_range(progressive.pass.most_moves, 72000, 100000);
    assert_true(progressive.pass.clear);
}

static void new_colours_go_straight_to_the_records_and_the_cost_is_not_forgotten(void **state) {
    (void)state;
    JvProgressive progressive = {0};
    JvPass pass;
    Model slow = {1000, 4, 0.3, 0};
    first_picture(&progressive, slow, &pass);
    assert_true(!pass.record && progressive.pass.record);
    finish_pass(&progressive, slow);

    JvChoices recorded = {.most_moves = 1000, .samples = 4, .recorded = true};
    jv_progressive_start(&progressive, SIZE, recorded);
    assert_true(progressive.pass.record && progressive.pass.shrink <= 1);
    assert_true(jv_progressive_advance(&progressive, true, (JvCost){0}));
    assert_int_equal(progressive.stage, JV_STAGE_SAMPLING);
    assert_int_equal(first_picture(&progressive, slow, &pass), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_frame_is_one_slice_at_full_size_and_one_sample),
        cmocka_unit_test(a_slow_back_end_gets_big_pixels_and_keeps_the_limit),
        cmocka_unit_test(the_highest_limit_soon_moves_in_one_slice_a_frame),
        cmocka_unit_test(pixels_are_small_again_as_soon_as_the_scene_is_cheap),
        cmocka_unit_test(the_coarsest_pass_is_never_given_up),
        cmocka_unit_test(any_scene_improves_with_each_pass_and_ends_finished),
        cmocka_unit_test(only_undecided_pixels_call_for_a_pass_with_more_moves),
        cmocka_unit_test(a_quick_pass_gets_more_moves_while_it_leaves_much_undecided),
        cmocka_unit_test(a_borrowed_draft_is_drawn_again_and_no_coarser),
        cmocka_unit_test(a_deep_view_never_gets_a_limit_that_leaves_it_black),
        cmocka_unit_test(new_colours_go_straight_to_the_records_and_the_cost_is_not_forgotten),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
