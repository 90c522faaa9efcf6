// Reading the command line.
#pragma once

#include "driver/request.h"

// Reports every argument that is wrong. `argv` is as main has it.
Request read_options(char **argv);
