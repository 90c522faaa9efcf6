// Checks on the files that the command line names, made before anything is written.
#pragma once

#include "driver/request.h"

// Reports inputs that are missing, and an -o that would destroy a source file.
void guard_request(const Request *request);

// After guard_request: reports an output that is one of the inputs, under any name.
void guard_output(const char *output);
