// The linker's command line.
#pragma once

#include "driver/job.h"

// `jobs` has one entry for each of the request's inputs.
Job plan_link(const Request *request, const Job *jobs);
