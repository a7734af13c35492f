#include "common/scene/decimal.h" // FORWARD
