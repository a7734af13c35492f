// The OpenGL buffer that every back end draws into.
#include "viewer/window/pixel_buffer.h"

#include "common/base/error.h"
#include "viewer/gl/context.h"

// The buffer is never left bound for unpacking, where it would take over every other upload.
static const GLenum NEUTRAL_BINDING = GL_COPY_WRITE_BUFFER;

static bool allocate(PixelBuffer *buffer, size_t bytes, GLenum usage, JvError *error) {
    pixel_buffer_close(buffer);
    glGenBuffers(1, &buffer->name);
    glBindBuffer(NEUTRAL_BINDING, buffer->name);
    glBufferData(NEUTRAL_BINDING, (GLsizeiptr)bytes, nullptr, usage);
    glBindBuffer(NEUTRAL_BINDING, 0);
    if (!context_check("making room for the picture", error))
        return false;
    buffer->bytes = bytes;
    return true;
}

bool pixel_buffer_open_shared(PixelBuffer *buffer, size_t bytes, int device, JvError *error) {
    // COPY says that the GPU both writes and reads it, so the driver keeps it in the GPU's memory.
    if (allocate(buffer, bytes, GL_DYNAMIC_COPY, error))
        buffer->interop = jv_interop_open(buffer->name, device, error);
    if (!buffer->interop)
        pixel_buffer_close(buffer);
    return buffer->interop != nullptr;
}

bool pixel_buffer_open_on_host(PixelBuffer *buffer, size_t bytes, JvError *error) {
    // READ asks for the host's cached memory, which maps for free and takes scattered writes well.
    return allocate(buffer, bytes, GL_STREAM_READ, error);
}

void pixel_buffer_close(PixelBuffer *buffer) {
    jv_interop_close(buffer->interop);
    glDeleteBuffers(1, &buffer->name);
    *buffer = (PixelBuffer){0};
}

bool pixel_buffer_map(PixelBuffer *buffer, JvTarget *target, JvError *error) {
    if (buffer->interop)
        return jv_interop_map(buffer->interop, target, error);
    glBindBuffer(NEUTRAL_BINDING, buffer->name);
    target->pixels = glMapBuffer(NEUTRAL_BINDING, GL_READ_WRITE);
    target->on_device = false;
    return context_check("mapping the picture's buffer", error);
}

bool pixel_buffer_unmap(PixelBuffer *buffer, JvError *error) {
    if (buffer->interop)
        return jv_interop_unmap(buffer->interop, error);
    glBindBuffer(NEUTRAL_BINDING, buffer->name);
    return glUnmapBuffer(NEUTRAL_BINDING) ||
           jv_fail(error, JV_FAILED, "OpenGL lost the contents of the picture's buffer");
}
