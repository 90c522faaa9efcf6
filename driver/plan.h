// The commands that a request comes to. Nothing runs until the whole plan is known to be sound.
#pragma once

#include "driver/lto.h"

typedef struct Plan {
    VECTOR(Job) jobs; // one for each input; for an object or a linker option, it has no command
    Job link;         // runs when all the others have succeeded
    LtoPlan lto;      // what comes of the link under -flto
    size_t width;     // how many jobs may run at once
} Plan;

Plan make_plan(const Request *request);
