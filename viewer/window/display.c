// The textures that hold the latest pictures, and the shaders that show them.
#include "viewer/window/display.h"

#include <assert.h>
#include <math.h>

#include "common/dynamics/follow.h"
#include "common/render/pass.h"
#include "common/scene/view.h"
#include "viewer/gl/shader.h"

bool display_open(Display *display, JvError *error) {
    for (LayerIndex i = 0; i < LAYER_COUNT; i++)
        glGenTextures(1, &display->layers[i].texture);
    glGenVertexArrays(1, &display->vertex_array); // A core profile needs one, even if it is empty.
    glDisable(GL_DITHER);
    display->program = shader_build(embedded_picture_vert, embedded_picture_frag, error);
    return display->program != 0;
}

void display_close(Display *display) {
    for (LayerIndex i = 0; i < LAYER_COUNT; i++) {
        glDeleteTextures(1, &display->layers[i].texture);
        jv_scene_clear(&display->layers[i].scene);
    }
    glDeleteVertexArrays(1, &display->vertex_array);
    glDeleteProgram(display->program);
}

GLuint display_texture_for(Display *display, const JvScene *scene, int shrink, bool whole,
                           bool shown) {
    Layer *layer = &display->layers[whole && shown ? LAYER_WHOLE : LAYER_PARTIAL];
    // A coarse pass uses a corner of the texture, so only a new size of window allocates.
    JvSize size = scene->size;
    if (layer->texture_size.width != size.width || layer->texture_size.height != size.height) {
        glBindTexture(GL_TEXTURE_2D, layer->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        layer->texture_size = size;
    }
    jv_scene_copy(&layer->scene, scene);
    layer->shrink = shrink > 1 ? shrink : 1;
    layer->filled = true;
    display->layers[LAYER_PARTIAL].filled = shown && !whole;
    return layer->texture;
}

void display_read(const Display *display, uint8_t *rgba) {
    const Layer *whole = &display->layers[LAYER_WHOLE];
    assert(whole->filled && whole->shrink == 1);
    glBindTexture(GL_TEXTURE_2D, whole->texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

static double pixels_per_radius(JvSize size) {
    return fmin(size.width, size.height) / 2;
}

// Finds the transform from the window's pixels to the layer's. Returns false if the layer has
// nothing to show.
static bool transform_to_layer(const Layer *layer, const JvScene *scene,
                               JvViewTransform *transform) {
    if (!layer->filled || layer->scene.set != scene->set)
        return false;
    // A view that has followed the set is somewhere else in the plane, but looks much the same.
    bool followed = !jv_complex_equal(&scene->c, &layer->scene.c) && jv_follow_applies(scene);
    JvViewTransform in_radii =
        followed ? (JvViewTransform){.factor = {1, 0}} : jv_view_transform(scene, &layer->scene);
    double layer_pixels = pixels_per_radius(layer->scene.size) / layer->shrink;
    double ratio = layer_pixels / pixels_per_radius(scene->size);
    *transform =
        (JvViewTransform){{in_radii.factor.x * ratio, in_radii.factor.y * ratio},
                          {in_radii.shift.x * layer_pixels, in_radii.shift.y * layer_pixels}};
    // Past this it is far off screen or smaller than a pixel, and too much for the shader's floats.
    return hypot(transform->factor.x, transform->factor.y) +
               hypot(transform->shift.x, transform->shift.y) <
           1e9;
}

static bool is_in_place(JvViewTransform transform) {
    return transform.factor.x == 1 && transform.factor.y == 0 && transform.shift.x == 0 &&
           transform.shift.y == 0;
}

bool display_bind(const Display *display, LayerIndex index, const JvScene *scene) {
    const Layer *layer = &display->layers[index];
    JvViewTransform transform;
    if (!transform_to_layer(layer, scene, &transform))
        return false;
    // A picture that is in its place must reach the screen byte for byte.
    GLint filter = is_in_place(transform) ? GL_NEAREST : GL_LINEAR;
    glBindTexture(GL_TEXTURE_2D, layer->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    if (index == LAYER_PARTIAL)
        glEnable(GL_BLEND);
    else
        glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    GLuint program = display->program;
    glUseProgram(program);
    glBindVertexArray(display->vertex_array);
    JvSize used = jv_pass_size(layer->scene.size, layer->shrink);
    shader_set_pair(program, "half_size", used.width / 2.0, used.height / 2.0);
    shader_set_pair(program, "texel_size", 1.0 / layer->texture_size.width,
                    1.0 / layer->texture_size.height);
    shader_set_pair(program, "window_size", scene->size.width, scene->size.height);
    shader_set_pair(program, "factor", transform.factor.x, transform.factor.y);
    shader_set_pair(program, "shift", transform.shift.x, transform.shift.y);
    return true;
}
