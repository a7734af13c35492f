#include "viewer/gl/context.h" // FORWARD
