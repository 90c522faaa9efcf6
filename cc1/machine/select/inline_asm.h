// The steps of selecting an asm statement, in order. A back end calls them itself, so that it can
// deal with its stacked registers in between; these steps leave such operands alone.
#pragma once

#include "cc1/machine/select/selector.h"

typedef struct AsmSelection {
    Selector *selector;
    Value value;
    const IrAsm *assembly;
    MachineInstruction *instruction;
    Value *inputs;                                 // by operand; 0 for a register output
    Operand *sources;                              // the registers that hold the inputs
    RegisterSet taken_by_outputs, taken_by_inputs; // real registers that constraints insist on
} AsmSelection;

// Gives each operand a place that obeys its constraint, and reports those that can have none.
AsmSelection choose_asm_operands(Selector *selector, Value value);

// Every input is computed before any real register is filled, since computing may need one.
void compute_asm_inputs(const AsmSelection *work);

// The copies in, the statement, and the copies out.
void emit_asm(const AsmSelection *work);

// Of the registers that the constraint allows, those of the class that best holds the type.
RegisterSet asm_allowed_registers(const IrAsmOperand *operand);
