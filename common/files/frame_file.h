#include "common/files/video.h" // FORWARD
