// Draws the scene, and then takes it through a texture a tile at a time to draw the overlays.
#include "viewer/overlay/composite.h"

#include <math.h>
#include <stdlib.h>

#include <GL/glew.h>

#include "common/base/memory.h"
#include "viewer/gl/context.h"
#include "viewer/overlay/map.h"
#include "viewer/overlay/overlay.h"

enum { TILE_SIDE = 1024, BYTES_PER_PIXEL = 4 }; // Every OpenGL 3.3 has textures of this size.

// Pixels in memory, and where they lie in the picture.
typedef struct {
    uint8_t *rgba;
    Box box;
} Patch;

struct Composite {
    CompositeContext context;
    Offscreen offscreen;
    Canvas *canvas; // It is opened, with the texture, for the first scene that has overlays.
    GLuint texture, framebuffer;
    JvJob *main_job;
    JvJob *map_job; // Opened for the first map.
    JvScene map;
    bool map_begun;
    Analysis analysis;
    Overlay overlay;
    CompositeParts parts;
    bool main_is_due; // The main job has yet to finish its plan, or the band.
    int first_row;    // Those above it have nothing on them, and need not go through GL.
    Patch band;
    Box tile;       // The next one to draw on.
    Patch map_rows; // Those that lie beside that tile, once they are begun.
    bool map_drawn;
};

bool composite_has_overlays(const JvScene *scene) {
    unsigned never_alone = JV_SHOW_AUTO | JV_SHOW_LABELS | JV_SHOW_TIMINGS;
    return (scene->show & ~never_alone) || scene->caption.text || legend_applies(scene);
}

static bool draws_overlays(const Composite *composite) {
    return composite->parts != COMPOSITE_COUNTS && composite_has_overlays(composite->overlay.scene);
}

static bool open_canvas(Composite *composite, JvError *error) {
    if (composite->context == COMPOSITE_OWN_CONTEXT &&
        !offscreen_open(&composite->offscreen, error))
        return false;
    glGenTextures(1, &composite->texture);
    glBindTexture(GL_TEXTURE_2D, composite->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TILE_SIDE, TILE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glGenFramebuffers(1, &composite->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, composite->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, composite->texture,
                           0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DITHER);
    composite->canvas = canvas_open(error);
    return composite->canvas && analysis_open(&composite->analysis, error);
}

Composite *composite_open(JvJob *job, CompositeContext context, JvError *error) {
    Composite *composite = jv_allocate(sizeof *composite, error);
    if (composite) {
        composite->main_job = job;
        composite->context = context;
    }
    return composite;
}

void composite_close(Composite *composite) {
    if (!composite)
        return;
    analysis_close(&composite->analysis);
    jv_job_close(composite->map_job);
    free(composite->map_rows.rgba);
    canvas_close(composite->canvas);
    if (composite->framebuffer) {
        glDeleteFramebuffers(1, &composite->framebuffer);
        glDeleteTextures(1, &composite->texture);
    }
    offscreen_close(&composite->offscreen);
    jv_scene_clear(&composite->map);
    free(composite);
}

void composite_set_scene(Composite *composite, const JvScene *scene, int orbit_length,
                         CompositeParts parts) {
    composite->overlay =
        (Overlay){scene, &composite->analysis, &composite->map, .orbit_length = orbit_length};
    composite->parts = parts;
    composite->map_begun = false;
    composite->main_is_due = parts != COMPOSITE_OVERLAYS_ONLY;
    if (composite->main_is_due)
        jv_job_set_scene(composite->main_job, scene, false);
}

static JvProgress plan_map(Composite *composite, double seconds, JvError *error) {
    if (!composite->map_job)
        composite->map_job = jv_job_open_beside(composite->main_job, error);
    if (!composite->map_job)
        return JV_PROGRESS_FAILED;
    if (!composite->map_begun) {
        map_scene(&composite->map, composite->overlay.scene);
        jv_job_set_scene(composite->map_job, &composite->map, false);
        composite->map_begun = true;
    }
    return jv_job_plan(composite->map_job, seconds, error);
}

// After a slice of the main job: if there are overlays, they are still to do.
static JvProgress go_on_to_overlays(Composite *composite, JvProgress progress) {
    composite->main_is_due = progress != JV_PROGRESS_DONE;
    return progress == JV_PROGRESS_DONE && draws_overlays(composite) ? JV_PROGRESS_MORE : progress;
}

JvProgress composite_plan(Composite *composite, double seconds, JvError *error) {
    const JvScene *scene = composite->overlay.scene;
    if (draws_overlays(composite) && !composite->canvas && !open_canvas(composite, error))
        return JV_PROGRESS_FAILED;
    if (composite->main_is_due)
        return go_on_to_overlays(composite, jv_job_plan(composite->main_job, seconds, error));
    if (!analysis_advance(&composite->analysis, scene, seconds))
        return JV_PROGRESS_MORE;
    JvProgress map =
        scene->show & JV_SHOW_MAP ? plan_map(composite, seconds, error) : JV_PROGRESS_DONE;
    if (map != JV_PROGRESS_DONE)
        return map;
    glBindFramebuffer(GL_FRAMEBUFFER, composite->framebuffer);
    float top = overlay_top(composite->canvas, &composite->overlay);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    composite->first_row = (int)fmaxf(0, fminf(top, scene->size.height));
    return JV_PROGRESS_DONE;
}

static uint8_t *corner_of(Patch patch, Box part) {
    size_t row = (size_t)(part.y - patch.box.y);
    size_t column = (size_t)(part.x - patch.box.x);
    return patch.rgba + (row * (size_t)patch.box.width + column) * BYTES_PER_PIXEL;
}

static void upload(const Composite *composite, Patch patch, Box tile) {
    Box part = box_overlap(patch.box, tile);
    if (!patch.rgba || part.width <= 0)
        return;
    glBindTexture(GL_TEXTURE_2D, composite->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (int)patch.box.width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, (int)(part.x - tile.x), (int)(part.y - tile.y),
                    (int)part.width, (int)part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    corner_of(patch, part));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void draw_on_tile(Composite *composite) {
    Box tile = composite->tile;
    // GL's first row is the bottom one, and ours is the top one.
    Box upside_down = {tile.x, tile.y + tile.height, tile.width, -tile.height};
    glBindFramebuffer(GL_FRAMEBUFFER, composite->framebuffer);
    upload(composite, composite->band, tile);
    overlay_draw_lines(composite->canvas, &composite->overlay, upside_down);
    upload(composite, composite->map_rows, tile);
    overlay_draw_text(composite->canvas, &composite->overlay, upside_down);
    glPixelStorei(GL_PACK_ROW_LENGTH, (int)composite->band.box.width);
    glReadPixels(0, 0, (int)tile.width, (int)tile.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 corner_of(composite->band, tile));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // A window may draw before the next tile.
}

// Draws the rows of the map that lie beside the tile, if any do.
static JvProgress draw_map(Composite *composite, double seconds, JvError *error) {
    const JvScene *scene = composite->overlay.scene;
    Box whole = map_box(scene);
    Box rows =
        box_overlap(whole, (Box){0, composite->tile.y, scene->size.width, composite->tile.height});
    if (!(scene->show & JV_SHOW_MAP) || rows.height <= 0)
        return JV_PROGRESS_DONE;
    Patch *map = &composite->map_rows;
    size_t pitch = (size_t)whole.width * BYTES_PER_PIXEL;
    if (!map->rgba) {
        *map = (Patch){malloc(pitch * (size_t)rows.height),
                       {whole.x, rows.y, whole.width, rows.height}};
        JvPass pass = {.first_row = (int)(rows.y - whole.y), .rows = (int)rows.height};
        jv_job_begin(composite->map_job, &pass);
    }
    if (!map->rgba) {
        jv_fail(error, JV_FAILED, "out of memory for the map");
        return JV_PROGRESS_FAILED;
    }
    JvTarget target = {.pixels = map->rgba, .pitch = pitch};
    return jv_job_draw(composite->map_job, target, seconds, error);
}

static void move_to_tile(Composite *composite, float x, float y) {
    composite->tile = box_overlap(composite->band.box, (Box){x, y, TILE_SIDE, TILE_SIDE});
    if (x > 0)
        return;
    free(composite->map_rows.rgba);
    composite->map_rows = (Patch){0};
    composite->map_drawn = false;
}

static JvOutput output_of(const Composite *composite) {
    return composite->parts == COMPOSITE_COUNTS ? JV_OUTPUT_COUNTS : JV_OUTPUT_RGBA;
}

void composite_begin(Composite *composite, void *pixels, int first_row, int rows) {
    composite->band = (Patch){pixels, {0, first_row, composite->overlay.scene->size.width, rows}};
    move_to_tile(composite, 0, fmaxf(first_row, composite->first_row));
    composite->main_is_due = composite->parts != COMPOSITE_OVERLAYS_ONLY;
    JvPass pass = {.output = output_of(composite), .first_row = first_row, .rows = rows};
    if (composite->main_is_due)
        jv_job_begin(composite->main_job, &pass);
}

JvProgress composite_draw(Composite *composite, double seconds, JvError *error) {
    if (composite->main_is_due) {
        size_t pitch =
            (size_t)composite->band.box.width * jv_output_pixel_bytes(output_of(composite));
        JvTarget target = {.pixels = composite->band.rgba, .pitch = pitch};
        return go_on_to_overlays(composite,
                                 jv_job_draw(composite->main_job, target, seconds, error));
    }
    Box tile = composite->tile;
    if (tile.height <= 0)
        return context_check("drawing the overlays", error) ? JV_PROGRESS_DONE : JV_PROGRESS_FAILED;
    JvProgress map = composite->map_drawn ? JV_PROGRESS_DONE : draw_map(composite, seconds, error);
    if (map != JV_PROGRESS_DONE)
        return map;
    composite->map_drawn = true;
    draw_on_tile(composite);
    if (tile.x + TILE_SIDE < composite->band.box.width)
        move_to_tile(composite, tile.x + TILE_SIDE, tile.y);
    else
        move_to_tile(composite, 0, tile.y + TILE_SIDE);
    return JV_PROGRESS_MORE;
}
