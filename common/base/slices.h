#include "common/base/error.h" // FORWARD
