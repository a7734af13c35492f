#include "common/settings/values.h" // FORWARD
