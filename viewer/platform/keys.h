#include "viewer/platform/platform.h" // FORWARD
