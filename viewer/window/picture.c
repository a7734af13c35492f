// Keeps the latest pictures as textures, and shows them moved to whatever the view is now.
#include "viewer/window/picture.h"

#include <math.h>

#include "common/dynamics/follow.h"
#include "common/render/renderer.h"
#include "common/scene/complex.h"
#include "common/scene/view.h"
#include "viewer/gl/shader.h"

bool picture_open(Picture *picture, JvError *error) {
    glGenTextures(1, &picture->whole.texture);
    glGenTextures(1, &picture->partial.texture);
    glGenVertexArrays(1, &picture->vertex_array); // A core profile needs one, even if it is empty.

    glDisable(GL_DITHER);
    picture->program = shader_build(embedded_picture_vert, embedded_picture_frag, error);
    return picture->program != 0;
}

void picture_close(Picture *picture) {
    glDeleteTextures(1, &picture->whole.texture);
    glDeleteTextures(1, &picture->partial.texture);
    glDeleteVertexArrays(1, &picture->vertex_array);
    glDeleteProgram(picture->program);
}

void picture_take(Picture *picture, GLuint buffer, const JvScene *scene, int shrink, bool whole) {
    Layer *layer = whole ? &picture->whole : &picture->partial;
    glBindTexture(GL_TEXTURE_2D, layer->texture);
    // A coarse pass uses a corner of the texture, so only a new size of window allocates.
    JvSize size = scene->size;
    if (layer->texture_size.width != size.width || layer->texture_size.height != size.height) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        layer->texture_size = size;
    }
    // While a buffer is bound for unpacking, the last argument is an offset into it.
    JvSize used = jv_pass_size(size, shrink);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, used.width, used.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    layer->scene = *scene;
    layer->shrink = shrink > 1 ? shrink : 1;
    layer->filled = true;
    picture->partial.filled = !whole;
}

void picture_take_unseen(Picture *picture, GLuint buffer, const JvScene *scene) {
    picture_take(picture, buffer, scene, 1, false);
    picture->partial.filled = false;
}

void picture_read(const Picture *picture, uint8_t *rgba) {
    glBindTexture(GL_TEXTURE_2D, picture->whole.texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

static double pixels_per_radius(JvSize size) {
    return fmin(size.width, size.height) / 2;
}

// From the window's pixels to the layer's. Returns false if the layer has nothing to show.
static bool map_to_layer(const Layer *layer, const JvScene *scene, JvViewMap *map) {
    if (!layer->filled || layer->scene.set != scene->set)
        return false;
    // A view that has followed the set is somewhere else in the plane, but looks much the same.
    bool followed = !jv_complex_equal(&scene->c, &layer->scene.c) && jv_follow_applies(scene);
    JvViewMap in_radii =
        followed ? (JvViewMap){.factor = {1, 0}} : jv_view_map(scene, &layer->scene);
    double layer_pixels = pixels_per_radius(layer->scene.size) / layer->shrink;
    double ratio = layer_pixels / pixels_per_radius(scene->size);
    *map = (JvViewMap){{in_radii.factor.x * ratio, in_radii.factor.y * ratio},
                       {in_radii.shift.x * layer_pixels, in_radii.shift.y * layer_pixels}};
    // Past this it is far off screen or smaller than a pixel, and too much for the shader's floats.
    return hypot(map->factor.x, map->factor.y) + hypot(map->shift.x, map->shift.y) < 1e9;
}

static bool is_in_place(JvViewMap map) {
    return map.factor.x == 1 && map.factor.y == 0 && map.shift.x == 0 && map.shift.y == 0;
}

static void draw_layer(GLuint program, const Layer *layer, JvViewMap map, JvSize window) {
    // A picture that is in its place must reach the screen byte for byte.
    bool in_place = is_in_place(map);
    glBindTexture(GL_TEXTURE_2D, layer->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, in_place ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, in_place ? GL_NEAREST : GL_LINEAR);

    JvSize used = jv_pass_size(layer->scene.size, layer->shrink);
    shader_set_pair(program, "half_size", used.width / 2.0, used.height / 2.0);
    shader_set_pair(program, "texel_size", 1.0 / layer->texture_size.width,
                    1.0 / layer->texture_size.height);
    shader_set_pair(program, "window_size", window.width, window.height);
    shader_set_pair(program, "factor", map.factor.x, map.factor.y);
    shader_set_pair(program, "shift", map.shift.x, map.shift.y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_whole(const Picture *picture, const JvScene *scene, int left, int bottom) {
    const Layer *layer = &picture->whole;
    JvSize size = scene->size;
    JvViewMap map;
    if (!map_to_layer(layer, scene, &map)) {
        glScissor(left, bottom, size.width, size.height);
        glEnable(GL_SCISSOR_TEST);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    } else {
        draw_layer(picture->program, layer, map, size);
    }
}

void picture_draw(const Picture *picture, const JvScene *scene, int left, int bottom) {
    glViewport(left, bottom, scene->size.width, scene->size.height);
    glUseProgram(picture->program);
    glBindVertexArray(picture->vertex_array);
    glDisable(GL_BLEND);
    draw_whole(picture, scene, left, bottom);
    JvViewMap map;
    if (!map_to_layer(&picture->partial, scene, &map))
        return;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_layer(picture->program, &picture->partial, map, scene->size);
}
