// Draws scenes in a test, and compares the results.
#include "tests/support/drawing.h"

#include <math.h>
#include <stdlib.h>

#include "tests/support/scene_set.h"
#include "tests/support/truth.h"

void scene_change(JvScene *scene, const char *format, ...) {
    static char text[4 * JV_COMPLEX_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    for (char *line = strtok(text, ";"); line; line = strtok(nullptr, ";"))
        scene_set(scene, line);
}

void scene_from(JvScene *scene, const char *settings) {
    jv_scene_default(scene);
    scene_change(scene, "%s", settings);
}

void scene_print(const JvScene *scene) {
    JV_LOCAL_SCENE(usual);
    jv_scene_default(&usual);
    for (int i = 0; i < jv_setting_count(); i++) {
        const JvSetting *setting = jv_setting_at(i);
        char value[JV_VALUE_TEXT_SIZE];
        jv_setting_print(value, setting, scene);
        if (!jv_setting_equal(setting, scene, &usual))
            print_error("--%s=%s ", jv_setting_name(setting), value);
    }
    print_error("\n");
}

JvRenderer *drawing_open(JvMachine machine) {
    JvError error;
    JvRenderer *renderer = jv_renderer_open(&machine, &error);
    if (!renderer)
        fail_msg("%s", error.message);
    return renderer;
}

static void expect_done(JvProgress progress, const JvScene *scene, const JvError *error) {
    if (progress == JV_PROGRESS_DONE)
        return;
    scene_print(scene);
    fail_msg("%s", progress == JV_PROGRESS_FAILED ? error->message : "an endless slice ended");
}

static JvChoices finish_plan(JvRenderer *renderer, const JvScene *scene) {
    JvError error;
    expect_done(jv_renderer_plan(renderer, INFINITY, &error), scene, &error);
    return jv_renderer_choices(renderer);
}

JvChoices drawing_plan(JvRenderer *renderer, const JvScene *scene) {
    jv_renderer_set_scene(renderer, scene, false);
    return finish_plan(renderer, scene);
}

JvChoices drawing_plan_draft(JvRenderer *renderer, const JvScene *scene) {
    jv_renderer_set_scene(renderer, scene, true);
    return finish_plan(renderer, scene);
}

Drawing drawing_blank(const JvScene *scene, JvPass pass, int padding) {
    int shrink = pass.shrink ? pass.shrink : 1;
    Drawing drawing = {
        .width = (scene->size.width + shrink - 1) / shrink,
        .height = pass.rows ? pass.rows : (scene->size.height + shrink - 1) / shrink,
        .pixel_bytes = pass.output == JV_OUTPUT_COUNTS ? sizeof(double) : sizeof(uint32_t),
    };
    drawing.pitch = (size_t)(drawing.width + padding) * drawing.pixel_bytes;
    size_t bytes = drawing.pitch * (size_t)drawing.height;
    drawing.pixels = malloc(bytes);
    if (!drawing.pixels)
        abort();
    memset(drawing.pixels, DRAWING_UNTOUCHED, bytes);
    return drawing;
}

JvTarget drawing_target(const Drawing *drawing) {
    return (JvTarget){drawing->pixels, drawing->pitch, false};
}

Drawing drawing_of(JvRenderer *renderer, const JvScene *scene, JvPass pass) {
    drawing_plan(renderer, scene);
    return drawing_of_planned(renderer, scene, pass);
}

Drawing drawing_of_planned(JvRenderer *renderer, const JvScene *scene, JvPass pass) {
    JvError error;
    Drawing drawing = drawing_blank(scene, pass, 0);
    jv_renderer_begin(renderer, &pass);
    expect_done(jv_renderer_draw(renderer, drawing_target(&drawing), INFINITY, &error), scene,
                &error);
    for (int i = 0; i < drawing.width * drawing.height; i++)
        if (drawing_is_untouched(&drawing, i % drawing.width, i / drawing.width)) {
            scene_print(scene);
            fail_msg("pixel (%d, %d) was not written", i % drawing.width, i / drawing.width);
        }
    return drawing;
}

Drawing drawing_on(JvMachine machine, const char *settings, JvPass pass) {
    JV_LOCAL_SCENE(scene);
    scene_from(&scene, settings);
    return drawing_afresh(machine, &scene, pass);
}

Drawing drawing_afresh(JvMachine machine, const JvScene *scene, JvPass pass) {
    JvRenderer *renderer = drawing_open(machine);
    Drawing drawing = drawing_of(renderer, scene, pass);
    jv_renderer_close(renderer);
    return drawing;
}

void *drawing_at(const Drawing *drawing, int column, int row) {
    return (char *)drawing->pixels + (size_t)row * drawing->pitch +
           (size_t)column * drawing->pixel_bytes;
}

double drawing_count(const Drawing *drawing, int column, int row) {
    return *(const double *)drawing_at(drawing, column, row);
}

bool drawing_is_untouched(const Drawing *drawing, int column, int row) {
    const uint8_t *bytes = drawing_at(drawing, column, row);
    return bytes[0] == DRAWING_UNTOUCHED && !memcmp(bytes, bytes + 1, drawing->pixel_bytes - 1);
}

static double value_at(const Drawing *drawing, int column, int row) {
    return drawing->pixel_bytes == sizeof(double)
               ? drawing_count(drawing, column, row)
               : *(const uint32_t *)drawing_at(drawing, column, row);
}

void drawing_expect(const Drawing *expected, Drawing actual, const JvScene *scene) {
    assert_int_equal(actual.width, expected->width);
    assert_int_equal(actual.height, expected->height);
    for (int row = 0; row < actual.height; row++)
        for (int column = 0; column < actual.width; column++)
            if (memcmp(drawing_at(&actual, column, row), drawing_at(expected, column, row),
                       actual.pixel_bytes) != 0) {
                scene_print(scene);
                fail_msg("pixel (%d, %d) is %.17g, not %.17g", column, row,
                         value_at(&actual, column, row), value_at(expected, column, row));
            }
    free(actual.pixels);
}

void drawing_expect_truth(Drawing counts, const JvScene *scene, int pixels, int horizon) {
    int limit = scene->iterations == JV_AUTO ? horizon : scene->iterations;
    int all = counts.width * counts.height;
    int misses = 0;
    for (int i = 0; i < pixels && i < all; i++) {
        const int prime = 7919;
        int column = i * prime % all % counts.width;
        int row = i * prime % all / counts.width;
        double count = drawing_count(&counts, column, row);
        if (truth_refutes(scene, limit, column, row, count > limit ? INFINITY : count) &&
            ++misses > (all > 1)) {
            scene_print(scene);
            fail_msg("pixel (%d, %d) is %g, not %g", column, row, count,
                     truth_count(scene, limit, column, row));
        }
    }
    free(counts.pixels);
}

int drawing_color_gap(const uint8_t *a, const uint8_t *b) {
    int gap = 0;
    for (int channel = 0; channel < 4; channel++)
        if (abs(a[channel] - b[channel]) > gap)
            gap = abs(a[channel] - b[channel]);
    return gap;
}

void drawing_expect_near(const Drawing *expected, Drawing actual, const JvScene *scene) {
    int all = actual.width * actual.height;
    int visible = 0;
    for (int row = 0; row < actual.height; row++)
        for (int column = 0; column < actual.width; column++)
            visible += drawing_color_gap(drawing_at(&actual, column, row),
                                         drawing_at(expected, column, row)) > 4;
    free(actual.pixels);
    if (visible > all / 50) {
        scene_print(scene);
        fail_msg("%d of %d pixels differ visibly", visible, all);
    }
}
