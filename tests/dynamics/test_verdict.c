// Tests of the verdict, of c by name, and of snapping to a centre.
#include <math.h>

#include "common/dynamics/snap.h"
#include "common/dynamics/verdict.h"
#include "common/scene/decimal.h"
#include "common/settings/presets.h"
#include "tests/support/drawing.h"
#include "tests/support/unit.h"

// In the smallest slices there are.
static JvVerdict verdict_of(const JvScene *scene) {
    JvError error;
    JvClassifier *classifier = jv_classifier_create(&error);
    const JvVerdict *found = nullptr;
    while (!found) {
        jv_classifier_start(classifier, scene->power, &scene->c);
        found = jv_classifier_advance(classifier, 0);
    }
    JvVerdict verdict = *found;
    verdict.cycle_point = (JvComplex){0}; // The classifier owns it.
    jv_classifier_destroy(classifier);
    return verdict;
}

static JvVerdict expect(const JvScene *scene, JvVerdictKind kind, int period) {
    JvVerdict verdict = verdict_of(scene);
    if (verdict.kind != kind || verdict.period != period)
        fail_msg("power %d, c = %s %s, period %d: %s", scene->power, scene->c.re.text,
                 scene->c.im.text, period, jv_verdict_sentence(&verdict).text);
    return verdict;
}

static void known_values_get_their_verdicts(void **state) {
    (void)state;
    const struct {
        const char *settings;
        JvVerdictKind kind;
        int period;
        double complex multiplier;
    } cases[] = {
        {"c = disc", JV_VERDICT_SUPERATTRACTING, 1, 0},
        {"c = -0.5", JV_VERDICT_ATTRACTING, 1, 1 - sqrt(3)},
        {"c = -1.1", JV_VERDICT_ATTRACTING, 2, -0.4}, // 4 (c + 1)
        {"c = airplane", JV_VERDICT_SUPERATTRACTING, 3, 0},
        {"c = -1.7548776662467", JV_VERDICT_SUPERATTRACTING, 3, 0},
        {"c = San Marco", JV_VERDICT_PARABOLIC, 1, -1},
        {"c = -1.25", JV_VERDICT_PARABOLIC, 2, -1},
        {"c = -1.75", JV_VERDICT_PARABOLIC, 3, 1},
        {"c = segment", JV_VERDICT_PREPERIODIC, 1, 4},
        {"c = i", JV_VERDICT_PREPERIODIC, 2, 4 + 4 * I},
        {"c = feigenbaum", JV_VERDICT_UNDECIDED, 0, 0},
        {"c = 1e-45+i", JV_VERDICT_DUST, 0, 0},
        {"c = 1e-2000+i", JV_VERDICT_DUST, 0, 0},
        {"c = -2.0000000000000000000000000000000000000001", JV_VERDICT_DUST, 0, 0},
        {"c = -1.0000000000000000000000000000000000000001", JV_VERDICT_ATTRACTING, 2, 0},
        {"c = 0.2499999999999999999999999999999999999999", JV_VERDICT_ATTRACTING, 1, 1},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        JV_LOCAL_SCENE(scene);
        scene_from(&scene, cases[i].settings);
        JvVerdict verdict = expect(&scene, cases[i].kind, cases[i].period);
        assert_true(verdict.period == 0 || cabs(verdict.multiplier - cases[i].multiplier) < 1e-12);
        assert_int_equal(verdict.connected,
                         verdict.kind == JV_VERDICT_DUST ? JV_CONNECTED_NO : JV_CONNECTED_YES);
    }
}

// By plain iteration. 0 if it stays.
static int steps_to_escape(const JvScene *scene) {
    double complex c = jv_complex_to_double(&scene->c), z = 0;
    for (int n = 1; n < 10000; n++) {
        z = (scene->power == 3 ? z * z * z : z * z) + c;
        if (cabs(z) > 2)
            return n;
    }
    return 0;
}

static void every_preset_gets_its_verdict(void **state) {
    (void)state;
    static const char *const sentences[] = {
        "Dust",
        "superattracting cycle of period 3",
        "superattracting cycle of period 2",
        "preperiodic",
        "Not decided: a neutral fixed point that turns by 0.618034",
        "parabolic fixed point",
        "Dust",
        "Dust",
        "Dust",
        "Dust"};
    assert_int_equal(COUNT(sentences), jv_preset_count());
    for (int i = 0; i < jv_preset_count(); i++) {
        JV_LOCAL_SCENE(scene);
        jv_scene_default(&scene);
        jv_preset_apply(jv_preset_at(i), &scene);
        JvVerdict verdict = verdict_of(&scene);
        assert_int_equal(verdict.kind == JV_VERDICT_DUST ? verdict.steps : 0,
                         steps_to_escape(&scene));
        assert_contains(jv_verdict_sentence(&verdict).text, sentences[i]);
    }
}

static void named_roots_are_parabolic_and_their_bulbs_superattracting(void **state) {
    (void)state;
    static const int turns[][2] = {{0, 1}, {1, 2}, {1, 3},  {2, 3},  {1, 4},
                                   {2, 5}, {1, 9}, {8, 21}, {1, 50}, {89, 144}};
    for (int power = JV_MIN_POWER; power <= JV_MAX_POWER; power++) {
        for (int i = 0; i < COUNT(turns); i++) {
            int p = turns[i][0], q = turns[i][1];
            JV_LOCAL_SCENE(scene);
            jv_scene_default(&scene);
            scene_change(&scene, "power = %d; c = cardioid %d/%d", power, p, q);
            double complex root = jv_complex_to_double(&scene.c);
            double complex multiplier = expect(&scene, JV_VERDICT_PARABOLIC, 1).multiplier;
            assert_true(cabs(multiplier - cexp(2 * M_PI * I * p / q)) < 1e-14);
            scene_change(&scene, "c = bulb %d/%d", p, q);
            expect(&scene, JV_VERDICT_SUPERATTRACTING, q);
            assert_true(cabs(jv_complex_to_double(&scene.c) - root) < 2.0 / (q * q));
        }
    }
}

// Returns the period, or 0 if it was refused.
static int snap(JvScene *scene, const char *settings) {
    JvError error;
    int period = 0;
    scene_from(scene, settings);
    JvSnapper *snapper = jv_snapper_create(&error);
    jv_snapper_start(snapper, scene);
    while (jv_snapper_advance(snapper, &scene->c, &period, 0, &error) == JV_PROGRESS_MORE)
        continue;
    jv_snapper_destroy(snapper);
    return period;
}

static void c_snaps_to_the_centre_of_its_component(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    assert_int_equal(snap(&scene, "c = -0.1+0.7i"), 3);
    assert_true(cabs(jv_complex_to_double(&scene.c) -
                     (-0.122561166876654 + 0.744861766619744 * I)) < 1e-15);
    assert_int_equal(snap(&scene, "c = -0.8; map-radius = 1e-9"), 2);
    assert_string_equal(scene.c.re.text, "-1");
    assert_int_equal(snap(&scene, "c = -1.7495; map-radius = 0.5"), 3);
    assert_int_equal(snap(&scene, "c = 5"), 0);
}

static void c_snaps_to_a_centre_within_a_deep_view(void **state) {
    (void)state;
    JV_LOCAL_SCENE(scene);
    int period = snap(&scene, "c = i; map-center = i; map-radius = 1e-400");
    expect(&scene, JV_VERDICT_SUPERATTRACTING, period);
    assert_true(jv_decimal_exponent(&scene.c.re) <= -400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values_get_their_verdicts),
        cmocka_unit_test(every_preset_gets_its_verdict),
        cmocka_unit_test(named_roots_are_parabolic_and_their_bulbs_superattracting),
        cmocka_unit_test(c_snaps_to_the_centre_of_its_component),
        cmocka_unit_test(c_snaps_to_a_centre_within_a_deep_view),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
