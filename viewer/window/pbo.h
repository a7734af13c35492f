// The pixel buffer object (PBO): the OpenGL buffer that every back end draws into.
//
// With interop, mapping the PBO gives a kernel its address in the GPU's memory. Without interop,
// mapping gives an address on the host, and OpenGL carries the pixels to the screen's GPU.
#pragma once

#include <GL/glew.h>

#include "common/render/backend.h"

// All zeros is closed.
typedef struct {
    GLuint name;
    size_t bytes;
    const JvInterop *interop; // NULL if the buffer is not shared with a GPU's back end.
    void *resource;           // What that back end calls the buffer.
} Pbo;

// Closes the PBO first, so its contents are lost. `interop` may be NULL.
bool pbo_open(Pbo *pbo, size_t bytes, const JvInterop *interop, int device, JvError *error);
void pbo_close(Pbo *pbo);

// Sets `pixels` and `on_device` in the target. The PBO keeps its contents from map to map.
bool pbo_map(Pbo *pbo, JvTarget *target, JvError *error);
bool pbo_unmap(Pbo *pbo, JvError *error);
