// The scenes that `bench` times when it is given none.
#pragma once

#include "common/scene/scene.h"

int suite_count(void);
const char *suite_name(int index);

bool suite_moves_c(int index);

// Sets the plane, c, view and limit. Unless they are forced, a shallow scene gets float, and a deep
// one the tuned kernel.
void suite_apply(int index, JvScene *scene);
