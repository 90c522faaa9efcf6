// In `x = *p++` the load wants the old pointer after the new one has been made. Both are then live
// at once, so they need two registers, and a copy where the new one becomes the old. That is
// avoided by giving what comes after a step in terms of its result:
//
//     %next = add %p, 4              %next = add step %p, 4
//     %x = load %p            ->     %address = add %next, -4
//                                    %x = load %address
//
// Selection folds the offset into the load. A step is a phi plus a constant, which goes on to a
// phi. It is left alone if anything after it needs the old value for more than an address.
//
// Needs: no unreachable blocks. Preserves: the blocks and their edges. No simplifying may follow.
#include "cc1/ir/dominators.h"
#include "cc1/opt/passes.h"

typedef struct Pointer {
    Value step; // of a phi: the latest that the walk has passed
    bool is_step;
    bool leaves_old_value_live;
} Pointer;

// An operand that comes after a step, and is that step's phi plus `offset`.
typedef struct Access {
    Value user, step;
    int64_t offset;
} Access;

typedef struct Rebaser {
    IrFunction *function;
    Dominators dominators;
    Pointer *pointers; // by Value
    VECTOR(Access) accesses;
} Rebaser;

// The phi of which the value is a small offset, or else the value itself.
static Value base_of(const IrFunction *function, Value value, int64_t *offset) {
    const Instruction *sum = ir_at(function, value);
    if (sum->opcode == IR_ADD && ir_opcode(function, left_of(sum)) == IR_PHI &&
        ir_is_constant(function, right_of(sum), offset) && fits_signed_bits(*offset, 16))
        return left_of(sum);
    *offset = 0;
    return value;
}

static bool mark_steps(Rebaser *rebaser, Arena *scratch) {
    const IrFunction *function = rebaser->function;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_PHI (phi, function, block) {
            const Instruction *join = ir_at(function, phi);
            for (uint32_t i = 0; join->type == function->pointer_type && i < join->operand_count;
                 i++) {
                Value operand = ir_operands(join)[i];
                int64_t offset;
                if (base_of(function, operand, &offset) == operand)
                    continue;
                if (!rebaser->pointers)
                    rebaser->pointers = ARENA_ARRAY(scratch, Pointer, function->instructions.count);
                rebaser->pointers[operand].is_step = true;
            }
        }
    }
    return rebaser->pointers;
}

static void note_use(Rebaser *rebaser, Value user, uint32_t index) {
    const IrFunction *function = rebaser->function;
    const Instruction *instruction = ir_at(function, user);
    Value operand = ir_operands(instruction)[index], base = operand;
    int64_t offset = 0;
    bool is_address = !index && (instruction->opcode == IR_LOAD || instruction->opcode == IR_STORE);
    if (is_address)
        base = base_of(function, operand, &offset);
    Value step = rebaser->pointers[base].step;
    if (!step || !dominates(&rebaser->dominators, ir_at(function, step)->block,
                            ir_block_of_use(function, user, index)))
        return;
    if (is_address || base_of(function, user, &offset) == base)
        VECTOR_PUSH(rebaser->accesses, (Access){user, step, offset});
    else
        rebaser->pointers[step].leaves_old_value_live = true;
}

static void find_accesses(Rebaser *rebaser, BlockId block) {
    const IrFunction *function = rebaser->function;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        for (uint32_t i = 0; instruction->opcode != IR_PHI && i < instruction->operand_count; i++)
            note_use(rebaser, value, i);
        if (!rebaser->pointers[value].is_step)
            continue;
        Value *step = &rebaser->pointers[left_of(instruction)].step;
        if (!*step || !dominates(&rebaser->dominators, ir_at(function, *step)->block, block))
            *step = value;
    }
}

static void rebase(IrFunction *function, Access access) {
    int64_t offset =
        access.offset - ir_at(function, right_of(ir_at(function, access.step)))->integer;
    Value address = access.step, distance = ir_constant(function, function->pointer_type, offset);
    ir_at(function, access.step)->flags |= IR_STEP;
    if (ir_opcode(function, access.user) == IR_ADD) {
        ir_operands(ir_at(function, access.user))[1] = distance;
        ir_at(function, access.user)->flags &= IR_STEP;
    } else if (offset) {
        IrBuilder builder = ir_before(function, access.user);
        address = BUILD(&builder, IR_ADD, function->pointer_type, access.step, distance);
    }
    ir_operands(ir_at(function, access.user))[0] = address;
}

bool rebase_addresses(IrFunction *function, Arena *scratch) {
    Rebaser rebaser = {.function = function};
    if (!mark_steps(&rebaser, scratch))
        return false;
    rebaser.dominators = find_dominators(function, scratch);
    for (uint32_t i = 0; i < rebaser.dominators.count; i++)
        find_accesses(&rebaser, rebaser.dominators.order[i]);
    bool has_changed = false;
    for (size_t i = 0; i < rebaser.accesses.count; i++) {
        if (!rebaser.pointers[rebaser.accesses.items[i].step].leaves_old_value_live) {
            rebase(function, rebaser.accesses.items[i]);
            has_changed = true;
        }
    }
    VECTOR_FREE(rebaser.accesses);
    return has_changed;
}
