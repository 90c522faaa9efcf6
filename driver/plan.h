// The commands that a request comes to. Nothing runs until the whole plan is known to be sound.
#pragma once

#include "driver/command.h"

// The stages that take one source file as far as the request wants, short of linking.
typedef struct Job {
    const char *source;
    Command commands[STAGE_LD];
    size_t command_count;
    const char *product;
    bool product_is_temporary;
    Strings by_products; // temporary files that can go as soon as the job ends
} Job;

typedef struct Plan {
    VECTOR(Job) jobs; // one for each input; for an object or a linker option, it has no command
    Job link;         // runs when all the others have succeeded
    size_t width;     // how many jobs may run at once
} Plan;

Plan make_plan(const Request *request);
