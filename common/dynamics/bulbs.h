#include "common/dynamics/newton.h" // FORWARD
