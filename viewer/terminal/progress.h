#include "viewer/terminal/terminal.h" // FORWARD
