// The machines that ld links for.
#pragma once

#include "ld/machine.h"

extern const Machine *const machines[ARCHITECTURE_COUNT];

// Makes it the one that `machine` describes.
void use_target(const Target *target);
