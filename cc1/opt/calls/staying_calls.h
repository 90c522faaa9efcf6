// A call that is not inlined still gains from the summary of its callee: it may turn out to write
// nothing, never to return, or always to give the same number.
#pragma once

#include "cc1/ir/edit.h"
#include "cc1/opt/analysis/summary.h"

// NULL unless the callee is another function, and has a summary.
IrFunction *known_callee(const IrFunction *function, const Instruction *call);

// Tells whether the call has just turned out never to return, and so needs end_after_call.
bool learn_effects(IrFunction *function, Value value, const Summary *summary);
void end_after_call(IrFunction *function, Value call);

bool use_constant_results(IrFunction *function);
