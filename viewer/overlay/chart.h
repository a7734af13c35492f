#include "viewer/overlay/overlay.h" // FORWARD
