// A division takes several times as long as a multiplication. Under -freciprocal-math, a divisor
// that serves more than once has its reciprocal taken, and each division becomes a product:
//
//     x /= length, y /= length;        scale = 1 / length, x *= scale, y *= scale;
//
// A division in a loop counts as several if its divisor comes from outside. The reciprocal is taken
// as soon as the divisor is known, where the program may not have divided at all, so this also
// needs -fno-trapping-math. sink_instructions moves it down again.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/ir/fold.h"
#include "cc1/ir/loops.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

enum { WORTHWHILE = 2 };

// The divisor, if the instruction is a floating division by a variable; otherwise 0.
static Value divisor_of(const IrFunction *function, Value value) {
    const Instruction *division = ir_at(function, value);
    if (division->opcode != IR_DIVIDE || !ir_is_floating(division->type) || !is_plain(division))
        return 0;
    return ir_at(function, right_of(division))->block ? right_of(division) : 0;
}

static Value build_reciprocal(IrFunction *function, Value divisor) {
    IrType type = ir_type_of(function, divisor);
    IrBuilder builder = ir_after(function, divisor);
    return build_binary(&builder, IR_DIVIDE,
                        ir_floating_constant(function, type, ir_floating_number(type, 1)), divisor);
}

bool share_reciprocals(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_USE_RECIPROCALS) || !is_allowed(function, MAY_IGNORE_TRAPS))
        return false;
    Loops loops = find_loops(function, scratch);
    size_t count = function->instructions.count;
    uint32_t *uses = ARENA_ARRAY(scratch, uint32_t, count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Value divisor = divisor_of(function, value);
            if (divisor)
                uses[divisor] +=
                    loop_contains(&loops, loop_of(&loops, block), ir_at(function, divisor)->block)
                        ? 1
                        : WORTHWHILE;
        }
    }
    Value *reciprocals = ARENA_ARRAY(scratch, Value, count);
    for (Value divisor = 1; divisor < count; divisor++)
        if (uses[divisor] >= WORTHWHILE)
            reciprocals[divisor] = build_reciprocal(function, divisor);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (value >= count || ir_opcode(function, value) != IR_DIVIDE ||
                !is_plain(ir_at(function, value)))
                continue;
            Instruction division = *ir_at(function, value);
            if (!reciprocals[right_of(&division)])
                continue;
            IrBuilder builder = ir_before(function, value);
            ir_replace(function, value,
                       build_binary(&builder, IR_MULTIPLY, left_of(&division),
                                    reciprocals[right_of(&division)]));
        }
    }
    return function->has_replacements;
}
