#pragma once

#include "driver/command.h"

// Whether the linker's input names gcc's runtime, as Makefiles often do beside -fsanitize=.
bool is_replaced_by_checks(const Request *request, const char *input);

// Adds to the linker's command what -fsanitize= needs, if anything.
void add_checks_library(const Request *request, Command *command);

// Reports an error if the target has no runtime for the checks that were asked for.
void refuse_missing_checks(const Request *request);
