// The files between the stages.
#pragma once

#include "lib/base/common.h"

// Makes the names usable after the driver has exited, as commands that are shown need them to be.
void temporaries_avoid_folder(void);

// The path of a new temporary file. The caller must have blocked the signals that end a program.
const char *temporary_path(const char *suffix);

// This also happens on exit.
void temporaries_remove(void);
