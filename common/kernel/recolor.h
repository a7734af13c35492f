#include "common/kernel/blend.h" // FORWARD
