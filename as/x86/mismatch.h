// Saying why the operands of an instruction fit none of its forms.
#pragma once

#include "as/x86/instruction.h"

COLD _Noreturn void explain_mismatch(Assembler *as, const Instruction *instruction,
                                     const Classes *classes);
