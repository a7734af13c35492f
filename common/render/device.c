// An open device, and the memory that a renderer keeps on it.
#include "common/render/device.h"

bool jv_device_open(JvDevice *device, const JvMachine *machine, JvError *error) {
    device->backend = jv_backend_row(machine->backend)->backend;
    device->state = device->backend->open(machine, &device->facts, error);
    return device->state != nullptr;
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

static bool upload(JvBuffer *buffer, const JvDevice *device, const void *from, size_t bytes,
                   JvError *error) {
    return jv_buffer_reserve(buffer, device, bytes, error) &&
           device->backend->copy(device->state,
                                 (JvTarget){buffer->memory, bytes, device->backend->gpu != nullptr},
                                 (JvTarget){(void *)from, bytes, false}, bytes, 1, error);
}

void jv_buffer_release(JvBuffer *buffer, const JvDevice *device) {
    if (buffer->memory)
        device->backend->release(device->state, buffer->memory);
    *buffer = (JvBuffer){0};
}

static bool send_colors(JvTables *tables, const JvDevice *device, const JvScene *scene,
                        JvError *error) {
    if (tables->colors.memory && jv_colors_same(&tables->colored, scene))
        return true;
    JvColors colors;
    jv_colors_fill(&colors, scene);
    jv_scene_copy(&tables->colored, scene);
    if (upload(&tables->colors, device, &colors, sizeof colors, error))
        return true;
    jv_buffer_release(&tables->colors, device); // Or the next plan would take them as sent.
    return false;
}

static bool send_orbits(JvTables *tables, const JvDevice *device, const JvPlan *plan,
                        JvError *error) {
    const JvOrbitTables *orbits = &plan->orbits;
    size_t points = (size_t)orbits->critical.last + 1;
    return upload(&tables->points, device, orbits->points, points * sizeof *orbits->points,
                  error) &&
           upload(&tables->floatexp_points, device, orbits->floatexp_points,
                  points * sizeof *orbits->floatexp_points, error) &&
           upload(&tables->bla_steps, device, orbits->bla_steps, points * sizeof *orbits->bla_steps,
                  error) &&
           (!plan->gate.table || upload(&tables->precise_points, device, orbits->precise_points,
                                        points * sizeof *orbits->precise_points, error));
}

bool jv_tables_attach(JvTables *tables, const JvDevice *device, const JvScene *scene, JvPlan *plan,
                      unsigned orbits_version, JvError *error) {
    if (!send_colors(tables, device, scene, error))
        return false;
    plan->shading.colors = jv_colors_table(tables->colors.memory, scene);
    if (!device->backend->gpu)
        return true;
    if (plan->gate.table) {
        if (!upload(&tables->gate, device, plan->gate.table, sizeof(JvGate), error))
            return false;
        plan->gate.table = tables->gate.memory;
    }
    if (plan->arithmetic != JV_ARITHMETIC_PERTURBED)
        return true;
    if (tables->orbits_version != orbits_version) {
        tables->orbits_version = 0;
        if (!send_orbits(tables, device, plan, error))
            return false;
        tables->orbits_version = orbits_version;
    }
    plan->orbits.points = tables->points.memory;
    plan->orbits.floatexp_points = tables->floatexp_points.memory;
    plan->orbits.bla_steps = tables->bla_steps.memory;
    plan->orbits.precise_points = tables->precise_points.memory;
    return true;
}

const JvGamma *jv_tables_gamma(const JvTables *tables) {
    return &((const JvColors *)tables->colors.memory)->gamma;
}

void jv_tables_release(JvTables *tables, const JvDevice *device) {
    jv_scene_clear(&tables->colored);
    jv_buffer_release(&tables->colors, device);
    jv_buffer_release(&tables->points, device);
    jv_buffer_release(&tables->floatexp_points, device);
    jv_buffer_release(&tables->bla_steps, device);
    jv_buffer_release(&tables->precise_points, device);
    jv_buffer_release(&tables->gate, device);
}
