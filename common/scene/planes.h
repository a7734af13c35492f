#include "common/scene/view.h" // FORWARD
