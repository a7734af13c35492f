#include "common/tour/tour.h" // FORWARD
