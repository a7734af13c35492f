#include "common/dynamics/magnification.h" // FORWARD
