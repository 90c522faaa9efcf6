// Putting a copy of a function's body in the place of a call. The callee must have a summary.
#pragma once

#include "cc1/ir/ir.h"

// Whether the arguments and results are what the callee expects. Without a prototype, they may not
// be.
bool fits_call(const IrFunction *function, const Instruction *call, const IrFunction *callee);

// A call with __builtin_va_arg_pack can be inlined only once the function that holds it has been,
// so a chain of them takes a round of inlining for each.
enum { DEEPEST_FORWARDING = 32 };

// If the instruction calls an always_inline function whose body is at hand, that; or else NULL.
IrFunction *forced_callee(const IrFunction *function, Value value);

// NULL if the call fits, and the callee is one that can be put in another function; or else why
// not.
const char *obstacle_to_expanding(const IrFunction *function, const Instruction *call,
                                  const IrFunction *callee);

// For a function that is to be written out, where __builtin_va_arg_pack is an error. Tells whether
// it found one.
bool report_argument_packs(const IrFunction *function);

// The results come through new slots, to be promoted. The callee's slots keep the lifetimes that
// they had there, which the user must put right.
void expand_call(IrFunction *function, Value call, const IrFunction *callee, Arena *scratch);

// The half of fits_call that is about the arguments. It needs no summary.
bool passes_parameters(const IrFunction *function, const Instruction *call,
                       const IrFunction *callee);
