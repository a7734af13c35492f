#include "common/files/picture_file.h" // FORWARD
