#include "common/dynamics/multiprecision.h" // FORWARD
