#pragma once

#include "cc1/lower/lowering.h"

extern const MachineLowering x86_lowering;
