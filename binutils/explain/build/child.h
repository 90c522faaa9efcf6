// Running one tool to its end, and keeping what it printed.
#pragma once

#include "lib/base/vector.h"

typedef struct ChildResult {
    bool succeeded;
    const char *output, *messages;
} ChildResult;

// Signals must be held. One that comes meanwhile ends the tool, and then mini-explain.
ChildResult run_child(Strings *words);
