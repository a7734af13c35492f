// Takes a picture through a texture a tile at a time, and draws the overlays on each tile.
#include "viewer/overlay/stamp.h"

#include <math.h>
#include <stdlib.h>

#include <GL/glew.h>

#include "common/base/error.h"
#include "viewer/gl/context.h"
#include "viewer/gl/offscreen.h"
#include "viewer/overlay/legend.h"
#include "viewer/overlay/map.h"

enum { TILE_SIDE = 1024, BYTES_PER_PIXEL = 4 }; // Every OpenGL 3.3 has textures of this size.

// Pixels in memory, and where they lie in the picture.
typedef struct {
    uint8_t *rgba;
    Box box;
} Patch;

struct Stamp {
    Offscreen offscreen;
    Canvas *canvas;
    GLuint texture, framebuffer;
    JvMachine machine;
    JvRenderer *map_renderer; // Opened for the first map.
    JvScene map;
    bool map_begun;
    Findings findings;
    Overlay overlay;
    int first_row; // Those above it have nothing on them, and need not go through GL.
    Patch band;
    Box tile;       // The next one to draw on.
    Patch map_rows; // Those that lie beside that tile, once they are begun.
    bool map_drawn;
};

bool stamp_needed(const JvScene *scene) {
    unsigned never_alone = JV_SHOW_AUTO | JV_SHOW_LABELS | JV_SHOW_TIMINGS;
    return (scene->show & ~never_alone) || scene->caption[0] || legend_applies(scene);
}

static bool open_tile(Stamp *stamp, JvError *error) {
    glGenTextures(1, &stamp->texture);
    glBindTexture(GL_TEXTURE_2D, stamp->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TILE_SIDE, TILE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glGenFramebuffers(1, &stamp->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, stamp->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, stamp->texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DITHER);
    stamp->canvas = canvas_open(error);
    return stamp->canvas != nullptr;
}

Stamp *stamp_open(const JvMachine *machine, StampContext context, JvError *error) {
    Stamp *stamp = calloc(1, sizeof *stamp);
    if (!stamp) {
        jv_fail(error, JV_FAILED, "out of memory");
        return nullptr;
    }
    stamp->machine = *machine;
    if ((context == STAMP_CURRENT_CONTEXT || offscreen_open(&stamp->offscreen, error)) &&
        open_tile(stamp, error) && findings_open(&stamp->findings, error))
        return stamp;
    stamp_close(stamp);
    return nullptr;
}

void stamp_close(Stamp *stamp) {
    if (!stamp)
        return;
    findings_close(&stamp->findings);
    jv_renderer_close(stamp->map_renderer);
    free(stamp->map_rows.rgba);
    canvas_close(stamp->canvas);
    if (stamp->framebuffer) {
        glDeleteFramebuffers(1, &stamp->framebuffer);
        glDeleteTextures(1, &stamp->texture);
    }
    offscreen_close(&stamp->offscreen);
    free(stamp);
}

void stamp_set_overlay(Stamp *stamp, const Overlay *overlay) {
    stamp->overlay = *overlay;
    stamp->overlay.findings = &stamp->findings;
    stamp->overlay.map = &stamp->map;
    stamp->map_begun = false;
}

static JvProgress plan_map(Stamp *stamp, double seconds, JvError *error) {
    JvError no_fallback;
    if (!stamp->map_renderer)
        stamp->map_renderer = jv_renderer_open(&stamp->machine, &no_fallback, error);
    if (!stamp->map_renderer)
        return JV_PROGRESS_FAILED;
    if (!stamp->map_begun) {
        map_scene(&stamp->map, stamp->overlay.scene);
        jv_renderer_set_scene(stamp->map_renderer, &stamp->map);
    }
    stamp->map_begun = true;
    return jv_renderer_plan(stamp->map_renderer, seconds, error);
}

JvProgress stamp_plan(Stamp *stamp, double seconds, JvError *error) {
    const JvScene *scene = stamp->overlay.scene;
    if (!findings_advance(&stamp->findings, scene, seconds))
        return JV_PROGRESS_MORE;
    glBindFramebuffer(GL_FRAMEBUFFER, stamp->framebuffer);
    float top = overlay_top(stamp->canvas, &stamp->overlay);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    stamp->first_row = (int)fmaxf(0, fminf(top, scene->size.height));
    return scene->show & JV_SHOW_MAP ? plan_map(stamp, seconds, error) : JV_PROGRESS_DONE;
}

static uint8_t *corner_of(Patch patch, Box part) {
    size_t row = (size_t)(part.y - patch.box.y);
    size_t column = (size_t)(part.x - patch.box.x);
    return patch.rgba + (row * (size_t)patch.box.width + column) * BYTES_PER_PIXEL;
}

static void upload(const Stamp *stamp, Patch patch, Box tile) {
    Box part = box_overlap(patch.box, tile);
    if (!patch.rgba || part.width <= 0)
        return;
    glBindTexture(GL_TEXTURE_2D, stamp->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (int)patch.box.width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, (int)(part.x - tile.x), (int)(part.y - tile.y),
                    (int)part.width, (int)part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    corner_of(patch, part));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void draw_on_tile(Stamp *stamp) {
    Box tile = stamp->tile;
    // GL's first row is the bottom one, and ours is the top one.
    Box upside_down = {tile.x, tile.y + tile.height, tile.width, -tile.height};
    glBindFramebuffer(GL_FRAMEBUFFER, stamp->framebuffer);
    upload(stamp, stamp->band, tile);
    overlay_draw_lines(stamp->canvas, &stamp->overlay, upside_down);
    upload(stamp, stamp->map_rows, tile);
    overlay_draw_text(stamp->canvas, &stamp->overlay, upside_down);
    glPixelStorei(GL_PACK_ROW_LENGTH, (int)stamp->band.box.width);
    glReadPixels(0, 0, (int)tile.width, (int)tile.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 corner_of(stamp->band, tile));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // A window may draw before the next tile.
}

// Draws the rows of the map that lie beside the tile, if any do.
static JvProgress draw_map(Stamp *stamp, double seconds, JvError *error) {
    const JvScene *scene = stamp->overlay.scene;
    Box whole = map_box(scene);
    Box rows = box_overlap(whole, (Box){0, stamp->tile.y, scene->size.width, stamp->tile.height});
    if (!(scene->show & JV_SHOW_MAP) || rows.height <= 0)
        return JV_PROGRESS_DONE;
    Patch *map = &stamp->map_rows;
    size_t pitch = (size_t)whole.width * BYTES_PER_PIXEL;
    if (!map->rgba) {
        *map = (Patch){malloc(pitch * (size_t)rows.height),
                       {whole.x, rows.y, whole.width, rows.height}};
        JvPass pass = {.first_row = (int)(rows.y - whole.y), .rows = (int)rows.height};
        jv_renderer_begin(stamp->map_renderer, &pass);
    }
    if (!map->rgba) {
        jv_fail(error, JV_FAILED, "out of memory for the map");
        return JV_PROGRESS_FAILED;
    }
    JvTarget target = {.pixels = map->rgba, .pitch = pitch};
    return jv_renderer_draw(stamp->map_renderer, target, seconds, error);
}

static void move_to_tile(Stamp *stamp, float x, float y) {
    stamp->tile = box_overlap(stamp->band.box, (Box){x, y, TILE_SIDE, TILE_SIDE});
    if (x > 0)
        return;
    free(stamp->map_rows.rgba);
    stamp->map_rows = (Patch){0};
    stamp->map_drawn = false;
}

void stamp_begin(Stamp *stamp, uint8_t *rgba, int first_row, int rows) {
    stamp->band = (Patch){rgba, {0, first_row, stamp->overlay.scene->size.width, rows}};
    move_to_tile(stamp, 0, fmaxf(first_row, stamp->first_row));
}

JvProgress stamp_draw(Stamp *stamp, double seconds, JvError *error) {
    Box tile = stamp->tile;
    if (tile.height <= 0)
        return context_check("drawing the overlays", error) ? JV_PROGRESS_DONE : JV_PROGRESS_FAILED;
    JvProgress map = stamp->map_drawn ? JV_PROGRESS_DONE : draw_map(stamp, seconds, error);
    if (map != JV_PROGRESS_DONE)
        return map;
    stamp->map_drawn = true;
    draw_on_tile(stamp);
    if (tile.x + TILE_SIDE < stamp->band.box.width)
        move_to_tile(stamp, tile.x + TILE_SIDE, tile.y);
    else
        move_to_tile(stamp, 0, tile.y + TILE_SIDE);
    return JV_PROGRESS_MORE;
}
