// Reading the command line.
#pragma once

#include "driver/request.h"

// Reports every argument that is wrong. `arguments` ends with NULL.
Request read_options(char **arguments);
