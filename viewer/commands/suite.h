// The scenes that `bench` times when it is given none.
#pragma once

#include "common/scene/scene.h"

int suite_count(void);
const char *suite_name(int index);

// Whether the scene is timed with a different c in each frame.
bool suite_moves_c(int index);

// Sets the plane, c, the view and the iteration limit. A shallow scene also gets float arithmetic,
// and a deep scene gets the tuned kernel, unless the user has chosen otherwise.
void suite_apply(int index, JvScene *scene);
