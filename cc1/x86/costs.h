// What the optimiser should know of x86-64.
#pragma once

#include "cc1/opt/costs.h"

extern const Costs x86_costs;
