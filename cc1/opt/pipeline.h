// The order of the passes. A function goes through three stages.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/base/text.h"

// As soon as it has been lowered and its blocks linked, so that less has to be kept: variables
// become values.
void run_first_stage(IrFunction *function, Arena *scratch);

// Between the first two, for a function that has a profile, once every body is at hand.
void follow_profile(IrFunction *function, Arena *scratch);

// After its callees have been through this stage: it takes in their bodies, and is simplified.
void run_inlining_stage(IrFunction *function, Arena *scratch);

// Only if it is to be written out: loops, branches, and what the back end needs.
void run_last_stage(IrFunction *function, Arena *scratch);

// A part of that stage: __builtin_constant_p and __builtin_object_size get their values.
void answer_all_queries(IrFunction *function, Arena *scratch);

// False if no pass has that name.
bool run_named_pass(IrFunction *function, Arena *scratch, Text name);
