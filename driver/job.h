// A job is a chain of commands in which one stage's output is the next one's input.
#pragma once

#include "driver/command.h"
#include "driver/locate.h"
#include "lib/base/map.h"

// The stages that take one source file as far as the request wants, short of linking.
typedef struct Job {
    const char *source;
    Command commands[STAGE_LD + 2]; // objcopy runs twice for -gsplit-dwarf
    size_t command_count;
    const char *product;
    const char *dwo; // the file for its split debug information, or NULL
    bool product_is_temporary;
    Strings by_products; // temporary files that can go as soon as the job ends
} Job;

// What the jobs of one request share while they are planned.
typedef struct Planner {
    const Request *request;
    Tool tools[STAGE_LD];
    Map outputs;        // the names taken so far
    bool forces_colour; // since messages that wait their turn are not written to the terminal
} Planner;

// Whether any stage before the linker has to run on such a file.
bool job_is_needed(const Request *request, Language language);

Job plan_job(Planner *planner, Input input);
