// The three ways in which a picture reaches the pixel buffer, and falling from one to the next.
#include "viewer/window/backends.h"

enum { BYTES_PER_PIXEL = 4 };

bool backends_open(Backends *backends, const JvMachine *machine, JvError *error) {
    *backends = (Backends){.machine = *machine};
    JvRenderer *renderer = jv_renderer_open(machine, &backends->no_gpu, error);
    if (!renderer)
        return false;
    if (jv_renderer_on_gpu(renderer)) {
        backends->gpu = renderer;
        backends->current = machine->backend == JV_BACKEND_COPY ? JV_BACKEND_COPY : JV_BACKEND_CUDA;
    } else {
        backends->cpu = renderer;
        backends->current = JV_BACKEND_CPU;
    }
    return true;
}

void backends_close_buffer(Backends *backends) {
    pixel_buffer_close(&backends->buffer);
}

void backends_close_renderers(Backends *backends) {
    jv_renderer_close(backends->gpu);
    jv_renderer_close(backends->cpu);
    backends->gpu = backends->cpu = nullptr;
}

JvRenderer *backends_renderer(const Backends *backends) {
    return backends->current == JV_BACKEND_CPU ? backends->cpu : backends->gpu;
}

const char *backends_name(const Backends *backends) {
    switch (backends->current) {
    case JV_BACKEND_CPU: return "CPU";
    case JV_BACKEND_COPY: return "CUDA (copy)";
    default: return "CUDA";
    }
}

static bool switch_to(Backends *backends, JvBackendChoice choice, JvError *error) {
    JvRenderer **renderer = choice == JV_BACKEND_CPU ? &backends->cpu : &backends->gpu;
    if (!*renderer) {
        JvMachine machine = backends->machine;
        machine.backend = choice;
        JvError no_fallback;
        *renderer = jv_renderer_open(&machine, &no_fallback, error);
    }
    if (*renderer)
        backends->current = choice;
    return *renderer != nullptr;
}

JvBackendChoice backends_next(const Backends *backends) {
    switch (backends->current) {
    case JV_BACKEND_CPU: return JV_BACKEND_CUDA;
    case JV_BACKEND_COPY: return JV_BACKEND_CPU;
    default: return JV_BACKEND_COPY;
    }
}

bool backends_use(Backends *backends, JvBackendChoice choice, JvError *error) {
    if (choice != JV_BACKEND_CPU && backends->no_gpu.status == JV_OK) {
        bool shared = choice != JV_BACKEND_COPY && backends->no_interop.status == JV_OK;
        if (switch_to(backends, shared ? JV_BACKEND_CUDA : JV_BACKEND_COPY, &backends->no_gpu))
            return true;
    }
    if (choice == JV_BACKEND_CPU || choice == JV_BACKEND_AUTO)
        return switch_to(backends, JV_BACKEND_CPU, error);
    *error = backends->no_gpu;
    return false;
}

bool backends_prepare(Backends *backends, JvSize size, JvError *error) {
    PixelBuffer *buffer = &backends->buffer;
    size_t bytes = (size_t)size.width * (size_t)size.height * BYTES_PER_PIXEL;
    bool shared = backends->current == JV_BACKEND_CUDA;
    if (buffer->bytes == bytes && shared == (buffer->interop != nullptr))
        return true;
    if (shared) {
        int device = backends->machine.device;
        if (pixel_buffer_open_shared(buffer, bytes, device, &backends->no_interop))
            return true;
        backends_fall_to(backends, JV_BACKEND_COPY, &backends->no_interop);
    }
    return pixel_buffer_open_on_host(buffer, bytes, error);
}

static JvProgress blame_buffer(Backends *backends, const JvError *error) {
    if (backends->buffer.interop)
        backends->no_interop = *error;
    return JV_PROGRESS_FAILED;
}

JvProgress backends_draw(Backends *backends, int width, double seconds, JvError *error) {
    JvTarget target = {.pitch = (size_t)width * BYTES_PER_PIXEL};
    if (!pixel_buffer_map(&backends->buffer, &target, error))
        return blame_buffer(backends, error);
    JvProgress progress = jv_renderer_draw(backends_renderer(backends), target, seconds, error);
    if (progress != JV_PROGRESS_FAILED)
        return pixel_buffer_unmap(&backends->buffer, error) ? progress
                                                            : blame_buffer(backends, error);
    JvError later; // The first failure is the one to tell.
    pixel_buffer_unmap(&backends->buffer, &later);
    return progress;
}

bool backends_fall_to(Backends *backends, JvBackendChoice way, JvError *error) {
    if (backends->current >= way)
        return false;
    bool to_cpu = way == JV_BACKEND_CPU;
    *(to_cpu ? &backends->no_gpu : &backends->no_interop) = *error;
    snprintf(backends->news, sizeof backends->news, "%s: %s",
             to_cpu ? "carrying on with the CPU" : "copying each frame through the host",
             error->message);
    pixel_buffer_close(&backends->buffer);
    if (!switch_to(backends, way, error))
        return false;
    if (to_cpu) { // After the worst errors CUDA is dead for the process: it gets no second chance.
        jv_renderer_close(backends->gpu);
        backends->gpu = nullptr;
    }
    return true;
}

JvBackendChoice backends_fallback(const Backends *backends) {
    bool unshared = backends->current == JV_BACKEND_CUDA && backends->no_interop.status != JV_OK;
    return unshared ? JV_BACKEND_COPY : JV_BACKEND_CPU;
}
