// The tables that a plan points to, kept on the device and sent again only when they change.
#pragma once

#include "common/render/colors.h"
#include "common/render/device.h"

typedef struct {
    JvBuffer colors;
    JvScene colored; // The scene that they were filled for.
    JvBuffer points, floatexp_points, bla_steps, precise_points;
    unsigned orbits_version; // Of what those hold.
    JvBuffer gate;
} JvTables;

// Points the plan at the device's copies. Its orbits are the host's to begin with.
bool jv_tables_attach(JvTables *tables, const JvDevice *device, const JvScene *scene, JvPlan *plan,
                      unsigned orbits_version, JvError *error);

const JvGamma *jv_tables_gamma(const JvTables *tables);

void jv_tables_release(JvTables *tables, const JvDevice *device);
