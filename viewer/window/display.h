// The textures that hold the latest pictures, and the shaders that show them.
//
// The view may have moved on since a picture was drawn. The picture is then shown shifted, scaled
// and turned to fit the new view, so that panning and zooming answer at once.
#pragma once

#include <GL/glew.h>

#include "common/scene/scene.h"

typedef enum {
    LAYER_WHOLE,   // The last pass that was finished.
    LAYER_PARTIAL, // A later pass, on top. It is transparent where it is not drawn yet.
    LAYER_COUNT,
} LayerIndex;

typedef struct {
    GLuint texture;
    JvSize texture_size;
    bool filled;
    JvScene scene; // What it is a picture of,
    int shrink;    // and how big its pixels are.
} Layer;

// All zeros is closed.
typedef struct {
    GLuint program, vertex_array;
    Layer layers[LAYER_COUNT];
} Display;

bool display_open(Display *display, JvError *error);
void display_close(Display *display);

// Returns the texture that a pass over `scene` is to be copied to. `whole` says whether the pass is
// finished. If it is not to be `shown`, what is on screen stays.
GLuint display_texture_for(Display *display, const JvScene *scene, int shrink, bool whole,
                           bool shown);

// Binds the layer's texture and the shaders, so that one triangle shows the layer in the view of
// `scene`. Returns false if the layer has nothing to show there.
bool display_bind(const Display *display, LayerIndex index, const JvScene *scene);

// Copies the whole layer, which must not be shrunk, to the host: four bytes a pixel, top row first.
void display_read(const Display *display, uint8_t *rgba);
