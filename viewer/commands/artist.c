// Takes a scene through a renderer and a stamp, and starts again on the CPU if the GPU fails.
#include "viewer/commands/artist.h"

#include "common/base/error.h"
#include "viewer/commands/planned.h"
#include "viewer/terminal/terminal.h"

static bool may_go_on(const Artist *artist, JvError *error) {
    return terminal_check_interrupt(error) &&
           (!artist->dismissed || !*artist->dismissed || jv_fail(error, JV_FAILED, "dismissed"));
}

// Counts have no overlays.
static bool has_overlays(const Artist *artist) {
    return artist->output == JV_OUTPUT_RGBA && stamp_needed(artist->scene);
}

static bool open_tools(Artist *artist, JvError *fallback, JvError *error) {
    *fallback = (JvError){JV_OK, ""};
    if (!artist->renderer)
        artist->renderer = jv_renderer_open(&artist->machine, fallback, error);
    if (!artist->renderer)
        return false;
    if (fallback->status != JV_OK)
        artist->machine.backend = JV_BACKEND_CPU;
    JvMachine for_map = artist->machine;
    for_map.backend = jv_renderer_on_gpu(artist->renderer) ? JV_BACKEND_CUDA : JV_BACKEND_CPU;
    if (has_overlays(artist) && !artist->stamp)
        artist->stamp = stamp_open(&for_map, STAMP_OWN_CONTEXT, error);
    return artist->stamp || !has_overlays(artist);
}

// Does the stamp's planning or drawing, a slice at a time.
static bool run_stamp(Artist *artist, JvProgress (*work)(Stamp *, double, JvError *),
                      JvError *error) {
    JvProgress state = JV_PROGRESS_MORE;
    while (state == JV_PROGRESS_MORE && may_go_on(artist, error))
        state = work(artist->stamp, ARTIST_SLICE_SECONDS, error);
    return state == JV_PROGRESS_DONE;
}

static bool plan(Artist *artist, JvError *error) {
    jv_renderer_set_scene(artist->renderer, artist->scene);
    JvProgress state = JV_PROGRESS_MORE;
    while (state == JV_PROGRESS_MORE && may_go_on(artist, error))
        state = jv_renderer_plan(artist->renderer, ARTIST_SLICE_SECONDS, error);
    if (state != JV_PROGRESS_DONE || !has_overlays(artist))
        return state == JV_PROGRESS_DONE;
    stamp_set_overlay(artist->stamp, &(Overlay){.scene = artist->scene});
    return run_stamp(artist, stamp_plan, error);
}

static bool draw(Artist *artist, void *pixels, int first_row, int rows, JvError *error) {
    JvSize size = artist->scene->size;
    size_t pixel_bytes = jv_output_pixel_bytes(artist->output);
    JvTarget target = {.pixels = pixels, .pitch = (size_t)size.width * pixel_bytes};
    jv_renderer_begin(artist->renderer,
                      &(JvPass){.output = artist->output, .first_row = first_row, .rows = rows});

    JvProgress state = JV_PROGRESS_MORE;
    while (state == JV_PROGRESS_MORE && may_go_on(artist, error)) {
        state = jv_renderer_draw(artist->renderer, target, ARTIST_SLICE_SECONDS, error);
        double rows_drawn = first_row + rows * jv_renderer_cost(artist->renderer).share;
        if (artist->progress)
            progress_show(artist->progress, rows_drawn / size.height);
    }
    int samples =
        artist->output == JV_OUTPUT_RGBA ? jv_renderer_choices(artist->renderer).samples : 1;
    artist->points += (double)size.width * rows * samples;
    artist->undecided += (double)jv_renderer_cost(artist->renderer).undecided;
    if (state != JV_PROGRESS_DONE || !has_overlays(artist))
        return state == JV_PROGRESS_DONE;
    stamp_begin(artist->stamp, pixels, first_row, rows);
    return run_stamp(artist, stamp_draw, error);
}

// After a failure, which `error` holds: plans the scene again on the CPU, if that may help.
static bool move_to_cpu(Artist *artist, JvError *error) {
    if (artist->machine.backend != JV_BACKEND_AUTO || error->status != JV_FAILED ||
        !may_go_on(artist, error))
        return false;
    planned_report_fallback(error);
    artist_close(artist); // The stamp too, since it draws the map on the same GPU.
    artist->machine.backend = JV_BACKEND_CPU;
    JvError none;
    return open_tools(artist, &none, error) && plan(artist, error);
}

bool artist_prepare(Artist *artist, const JvScene *scene, JvError *error) {
    artist->scene = scene;
    JvError fallback;
    if (!open_tools(artist, &fallback, error) ||
        !(plan(artist, error) || move_to_cpu(artist, error)))
        return false;
    planned_report_fallback(&fallback);
    return true;
}

bool artist_draw(Artist *artist, void *pixels, int first_row, int rows, JvError *error) {
    return draw(artist, pixels, first_row, rows, error) ||
           (move_to_cpu(artist, error) && draw(artist, pixels, first_row, rows, error));
}

void artist_close(Artist *artist) {
    stamp_close(artist->stamp);
    jv_renderer_close(artist->renderer);
    artist->stamp = nullptr;
    artist->renderer = nullptr;
}
