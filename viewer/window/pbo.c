// The pixel buffer object (PBO): the OpenGL buffer that every back end draws into.
#include "viewer/window/pbo.h"

#include <assert.h>

#include "common/base/error.h"
#include "viewer/gl/context.h"

// While a buffer is bound to GL_PIXEL_UNPACK_BUFFER, every upload to a texture reads from it. So
// here we use a binding that has no such effect.
static const GLenum NEUTRAL_BINDING = GL_COPY_WRITE_BUFFER;

bool pbo_open(Pbo *pbo, size_t bytes, const JvInterop *interop, int device, JvError *error) {
    pbo_close(pbo);
    // COPY says that the GPU both writes and reads the buffer, so the driver keeps it in the GPU's
    // memory. READ asks for the host's cached memory, which is quick to map and to write to.
    GLenum usage = interop ? GL_DYNAMIC_COPY : GL_STREAM_READ;
    glGenBuffers(1, &pbo->name);
    glBindBuffer(NEUTRAL_BINDING, pbo->name);
    glBufferData(NEUTRAL_BINDING, (GLsizeiptr)bytes, nullptr, usage);
    glBindBuffer(NEUTRAL_BINDING, 0);
    bool opened = context_check("making room for the picture", error);
    if (opened && interop) {
        pbo->resource = interop->register_buffer(pbo->name, device, error);
        opened = pbo->resource != nullptr;
    }
    if (!opened) {
        pbo_close(pbo);
        return false;
    }
    pbo->bytes = bytes;
    pbo->interop = interop;
    return true;
}

void pbo_close(Pbo *pbo) {
    if (pbo->interop)
        pbo->interop->unregister(pbo->resource);
    glDeleteBuffers(1, &pbo->name);
    *pbo = (Pbo){0};
}

bool pbo_map(Pbo *pbo, JvTarget *target, JvError *error) {
    assert(pbo->bytes > 0);
    if (pbo->interop) // With CUDA, this is cudaGraphicsMapResources: see cuda/gl_interop.c.
        return pbo->interop->map(pbo->resource, target, error);
    glBindBuffer(NEUTRAL_BINDING, pbo->name);
    target->pixels = glMapBuffer(NEUTRAL_BINDING, GL_READ_WRITE);
    target->on_device = false;
    return context_check("mapping the picture's buffer", error);
}

bool pbo_unmap(Pbo *pbo, JvError *error) {
    if (pbo->interop)
        return pbo->interop->unmap(pbo->resource, error);
    glBindBuffer(NEUTRAL_BINDING, pbo->name);
    return glUnmapBuffer(NEUTRAL_BINDING) ||
           jv_fail(error, JV_FAILED, "OpenGL lost the contents of the picture's buffer");
}
