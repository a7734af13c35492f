// Draws the parts of the overlay in order.
#include "viewer/overlay/overlay.h"

#include <assert.h>
#include <math.h>

#include "viewer/overlay/map.h"
#include "viewer/overlay/parts.h"

// Tags that are drawn first get the best positions, so the most important come first.
static void draw_labels(Annotations *annotations, const Overlay *overlay, float status_bar_top) {
    unsigned show = overlay->scene->show;
    if (show & JV_SHOW_ORBIT) {
        orbits_draw_panel(annotations, overlay->analysis, overlay->orbit_length, status_bar_top);
        orbits_label(annotations, overlay->analysis, overlay->orbit_length);
    }
    if ((show & JV_SHOW_GRID) && overlay->pointer)
        grid_label_place(annotations, *overlay->pointer);
    if (show & JV_SHOW_GRID)
        grid_label(annotations);
    if (show & JV_SHOW_RAYS)
        rays_label(annotations, &overlay->analysis->rays);
}

void overlay_draw_lines(Canvas *canvas, const Overlay *overlay, Box region) {
    assert(overlay->scene && overlay->analysis);
    const JvScene *scene = overlay->scene;
    Annotations annotations;
    annotations_start(&annotations, canvas, scene, overlay->text_size);
    canvas_begin(canvas, region);
    if (scene->show & JV_SHOW_GRID)
        grid_draw(&annotations);
    if (scene->show & JV_SHOW_RAYS)
        rays_draw(&annotations, overlay->analysis);
    if (scene->show & JV_SHOW_ORBIT)
        orbits_draw(&annotations, overlay->analysis, overlay->orbit_length);
    if (scene->set == JV_SET_MANDELBROT && (scene->show & (JV_SHOW_MAP | JV_SHOW_VERDICT)))
        map_mark_c(&annotations, overlay->chosen_c ? overlay->chosen_c : &scene->c);
    if (scene->show & JV_SHOW_MAP)
        map_draw_border(&annotations);
    canvas_end(canvas);
}

void overlay_draw_text(Canvas *canvas, const Overlay *overlay, Box region) {
    assert(overlay->scene && overlay->analysis);
    assert(overlay->map || !(overlay->scene->show & JV_SHOW_MAP));
    const JvScene *scene = overlay->scene;
    Annotations annotations;
    annotations_start(&annotations, canvas, scene, overlay->text_size);
    canvas_begin(canvas, region);
    if (scene->show & JV_SHOW_MAP)
        map_draw_marks(&annotations, overlay->map);
    if (overlay->help_rows > 0) {
        help_draw(canvas, scene->size, annotations.em, overlay->help, overlay->help_rows);
    } else {
        float status_bar_top = status_bar_draw(&annotations, overlay);
        if (overlay->chart)
            chart_draw(&annotations, overlay->chart, status_bar_top);
        if (scene->show & JV_SHOW_LABELS)
            draw_labels(&annotations, overlay, status_bar_top);
    }
    canvas_end(canvas);
}

float overlay_top(Canvas *canvas, const Overlay *overlay) {
    Box nowhere = {-1, -1, 1, 0};
    overlay_draw_lines(canvas, overlay, nowhere);
    float top = canvas_top(canvas);
    overlay_draw_text(canvas, overlay, nowhere);
    return fminf(top, canvas_top(canvas));
}
