#include "common/render/colors.h" // FORWARD
