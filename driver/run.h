// Carrying out a plan.
#pragma once

#include "driver/plan.h"

// Returns the driver's exit status.
int run_plan(const Request *request, Plan *plan);
