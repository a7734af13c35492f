// An open back end, and the memory that we keep on it.
#include "common/render/device.h"

static bool open_backend(JvDevice *device, const JvBackend *backend, const JvMachine *machine,
                         JvError *error) {
    device->backend = backend;
    device->state = backend->open(machine, &device->facts, error);
    return device->state != nullptr;
}

bool jv_device_open(JvDevice *device, const JvMachine *machine, JvError *fallback, JvError *error) {
    *fallback = (JvError){JV_OK, ""};
    if (machine->backend != JV_BACKEND_CPU) {
        JvError why;
        if (open_backend(device, &jv_cuda_backend, machine, &why))
            return true;
        if (machine->backend != JV_BACKEND_AUTO || why.status == JV_BAD_INPUT) {
            *error = why;
            return false;
        }
        *fallback = why;
    }
    return open_backend(device, &jv_cpu_backend, machine, error);
}

void jv_device_close(JvDevice *device) {
    if (device->state)
        device->backend->close(device->state);
    device->state = nullptr;
}

bool jv_buffer_reserve(JvBuffer *buffer, const JvDevice *device, size_t bytes, JvError *error) {
    if (bytes <= buffer->bytes)
        return true;
    jv_buffer_release(buffer, device);
    buffer->memory = device->backend->allocate(device->state, bytes, error);
    buffer->bytes = buffer->memory ? bytes : 0;
    return buffer->memory != nullptr;
}

bool jv_buffer_upload(JvBuffer *buffer, const JvDevice *device, const void *from, size_t bytes,
                      JvError *error) {
    return jv_buffer_reserve(buffer, device, bytes, error) &&
           device->backend->copy(device->state,
                                 (JvTarget){buffer->memory, bytes, device->backend->on_gpu},
                                 (JvTarget){(void *)from, bytes, false}, bytes, 1, error);
}

void jv_buffer_release(JvBuffer *buffer, const JvDevice *device) {
    if (buffer->memory)
        device->backend->release(device->state, buffer->memory);
    *buffer = (JvBuffer){0};
}
