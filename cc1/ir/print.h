// The IR as text, for -fdump-ir and for the optimiser's tests. parse.h reads it back.
//
//     function static count(i64, i32)
//         slot $1, size 4, alignment 4
//     b1:
//         %1 = i64 parameter 0
//         %2 = i32 load %1
//         %3 = i32 compare less %2, i32:10
//         branch %3 -> b2, b3
//     b2:
//         %4 = i32 call @next, $1
//         jump -> b3
//     b3:
//         %5 = i32 phi b1 %2, b2 %4
//         return %5
//
// Values and blocks are numbered afresh, in the order in which they stand.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/base/buffer.h"

void ir_print_function(Buffer *out, const IrFunction *function);

// For -fdump-ir: prints it on standard error, under the name of the step that it has been through.
void ir_dump_function(const IrFunction *function, const char *step);

// The words for one field's values or bits. An unnamed one is NULL.
typedef struct IrWords {
    const char *const *items;
    unsigned count;
} IrWords;

extern const IrWords ir_type_words, ir_flag_words, ir_effect_words, ir_access_words;

// The words for the `variant` of an instruction. Where there are none, it is written as a number.
IrWords ir_variant_words(Opcode opcode, IrType type);

// The same for the `lane_condition`, `from_lane` or `combiner` that follows.
IrWords ir_lane_words(Opcode opcode);
