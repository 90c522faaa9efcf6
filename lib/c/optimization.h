// The level of optimisation, which the preprocessor announces and the compiler applies.
#pragma once

#include <stdbool.h>

typedef enum Optimization {
    OPTIMIZE_NONE,  // -O0
    OPTIMIZE_DEBUG, // -Og
    OPTIMIZE_BASIC, // -O1
    OPTIMIZE_SIZE,  // -Os
    OPTIMIZE_SPEED, // -O2 and above
} Optimization;

// False if the option is not a level.
bool optimization_take_option(Optimization *level, const char *option);
