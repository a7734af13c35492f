#include "common/base/text.h" // FORWARD
