// An open device, and the memory that a renderer keeps on it.
#pragma once

#include "common/render/backend.h"
#include "common/render/colors.h"

typedef struct {
    const JvBackend *backend;
    void *state; // What the back end's `open` returned.
    JvDeviceFacts facts;
} JvDevice;

// The machine must name a back end, and not `auto`.
bool jv_device_open(JvDevice *device, const JvMachine *machine, JvError *error);
void jv_device_close(JvDevice *device);

// Memory on a device. It grows when it has to, and is kept from one picture to the next.
typedef struct {
    void *memory;
    size_t bytes;
} JvBuffer;

// A buffer that has to grow loses its contents.
bool jv_buffer_reserve(JvBuffer *buffer, const JvDevice *device, size_t bytes, JvError *error);
void jv_buffer_release(JvBuffer *buffer, const JvDevice *device);

// The device's copies of the tables that a plan points to. Each is sent again only when it changes.
typedef struct {
    JvBuffer colors;
    JvScene colored; // The scene that the colours were made for.
    JvBuffer points, floatexp_points, bla_steps, precise_points;
    unsigned orbits_version; // Of the reference orbits in those four.
    JvBuffer gate;
} JvTables;

// The plan comes in pointing at the host's tables, and goes out pointing at the device's.
bool jv_tables_attach(JvTables *tables, const JvDevice *device, const JvScene *scene, JvPlan *plan,
                      unsigned orbits_version, JvError *error);

const JvGamma *jv_tables_gamma(const JvTables *tables);

void jv_tables_release(JvTables *tables, const JvDevice *device);
