// The commands. Each returns the program's exit status.
#pragma once

#include "viewer/app/request.h"

int command_view(const Request *request);
int command_render(const Request *request);
int command_animate(const Request *request);
int command_info(const Request *request);
int command_bench(const Request *request);
int command_doctor(const Request *request);
