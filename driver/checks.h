#pragma once

#include "driver/command.h"

// Adds to the linker's command what -fsanitize= needs, if anything.
void add_checks_library(const Request *request, Command *command);
