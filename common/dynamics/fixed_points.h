#include "common/dynamics/cycles.h" // FORWARD
