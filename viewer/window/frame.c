// The way of a frame. This is the design of the whole window, and every pixel on screen takes it:
//
//     frame_render   1. pbo_map           OpenGL lends its buffer to the GPU's back end.
//                    2. run_kernel        The kernel writes a colour for each pixel into it.
//                    3. pbo_unmap         OpenGL gets the buffer back.
//                    4. copy_to_texture   OpenGL copies the buffer into a texture.
//     frame_draw     5. draw_texture      One triangle covers the window with that texture.
//
// With interop, the pixels stay in the GPU's memory all the way. docs/examples/minimal.cu has the
// same five steps in a program of one file. viewport.c decides what the kernel draws, and when.
#include "viewer/window/frame.h"

#include <GL/freeglut.h>

#include "common/platform/platform.h"
#include "viewer/overlay/map.h"

// The job hands the target to its back end, which launches the kernel: see cuda/kernels.cu, or
// common/cpu/ for the CPU. The kernel stops when its time is up, and goes on in the next slice.
static JvProgress run_kernel(JvJob *job, JvTarget target, Slice slice, JvError *error) {
    jv_job_show_slices(job, slice.show == SHOW_AT_ONCE);
    return jv_job_draw(job, target, slice.seconds, error);
}

// While a buffer is bound to GL_PIXEL_UNPACK_BUFFER, the last argument of glTexSubImage2D is an
// offset into that buffer, and not an address on the host.
static void copy_to_texture(const Pbo *pbo, GLuint texture, JvSize size) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pbo->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static JvProgress pbo_failed(JvJob *job, const JvError *error) {
    return jv_job_fall_back(job, error) ? JV_PROGRESS_MORE : JV_PROGRESS_FAILED;
}

JvProgress frame_render(JvJob *job, Pbo *pbo, Display *display, Slice slice, double *copy_began,
                        JvError *error) {
    JvBackendChoice backend = jv_job_backend(job);
    JvSize size = jv_pass_size(slice.scene->size, slice.shrink);
    JvTarget target = {.pitch = (size_t)size.width * sizeof(uint32_t)};

    if (!pbo_map(pbo, &target, error))
        return pbo_failed(job, error);

    JvProgress progress = run_kernel(job, target, slice, error);

    JvError unmap_error;
    bool unmapped = pbo_unmap(pbo, &unmap_error);
    if (progress == JV_PROGRESS_FAILED || jv_job_backend(job) != backend)
        return progress; // The kernel failed, so the PBO holds no picture.
    if (!unmapped) {
        *error = unmap_error;
        return pbo_failed(job, error);
    }

    bool done = progress == JV_PROGRESS_DONE;
    *copy_began = jv_seconds();
    if (done || slice.show == SHOW_AT_ONCE) {
        GLuint texture =
            display_texture_for(display, slice.scene, slice.shrink, done, slice.show != SHOW_NEVER);
        copy_to_texture(pbo, texture, size);
    }
    return progress;
}

// Covers the part of the window that has the scene's size, and that starts this many pixels from
// the left and bottom edges. The vertex shader, shaders/picture.vert, makes the triangle's corners.
static void draw_texture(const Display *display, const JvScene *scene, int left, int bottom) {
    glViewport(left, bottom, scene->size.width, scene->size.height);
    if (display_bind(display, LAYER_WHOLE, scene)) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    } else {
        glScissor(left, bottom, scene->size.width, scene->size.height);
        glEnable(GL_SCISSOR_TEST);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    }
    if (display_bind(display, LAYER_PARTIAL, scene))
        glDrawArrays(GL_TRIANGLES, 0, 3);
}

// The map is a second picture with a texture of its own. It lies over the lines and under the text.
static void draw_overlays(const Frame *frame) {
    JvSize size = frame->scene->size;
    Box whole = {0, 0, size.width, size.height};
    overlay_draw_lines(frame->canvas, frame->overlay, whole);
    if (frame->map) {
        Box box = map_box(frame->overlay->scene);
        draw_texture(frame->map, frame->overlay->map, (int)box.x,
                     size.height - (int)(box.y + box.height));
    }
    overlay_draw_text(frame->canvas, frame->overlay, whole);
}

// A call to OpenGL only puts the work in a queue. glFinish waits until it has been done.
static double read_clock(const Frame *frame) {
    if (frame->timed)
        glFinish();
    return jv_seconds();
}

FrameClock frame_draw(const Frame *frame) {
    FrameClock clock = {.began = read_clock(frame)};
    if (frame->display)
        draw_texture(frame->display, frame->scene, 0, 0);
    else
        glClear(GL_COLOR_BUFFER_BIT);
    clock.picture_drawn = read_clock(frame);

    if (frame->display && frame->canvas)
        draw_overlays(frame);
    clock.overlays_drawn = read_clock(frame);

    glutSwapBuffers();
    return clock;
}
