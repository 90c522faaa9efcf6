// Under -flto the link is four steps, and only the second can tell how many commands the third has:
//
//     mini-ld  ... --lto-survey=x.lto.survey        which objects and symbols survive, and their IR
//     mini-cc1 -flto-link=N x.lto.survey -o x.lto.units        also writes x.lto.2.s, x.lto.3.s ...
//     mini-as  x.lto.2.s -o x.lto.2.o                          for each of those
//     mini-ld  ... --lto-objects=x.lto.units        the same link, with the new objects for the old
#pragma once

#include "driver/job.h"

typedef struct LtoPlan {
    const char *survey, *units; // NULL if the link is an ordinary one
    Job compile, relink;
    Command assemble; // without its files
} LtoPlan;

typedef VECTOR(Job) Jobs;

// Makes `link` the first of the steps.
LtoPlan plan_lto(Planner *planner, Job *link);

// Decides how many processes may work at once, and tells the compiler.
size_t begin_lto_compilation(const Request *request, LtoPlan *plan);

// Once the compiler has run.
Jobs plan_lto_assembly(const Request *request, const LtoPlan *plan);
