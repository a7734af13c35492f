#include "common/files/scene_file.h" // FORWARD
