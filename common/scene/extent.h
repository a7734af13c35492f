#include "common/scene/scene.h" // FORWARD
