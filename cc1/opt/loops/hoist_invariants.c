// Moves what is the same on every turn of a loop to before it: pure computations, and loads from
// memory that nothing in the loop may write. Each goes out of as many loops as it can, provided
// that it will run less often there.
//
// Needs: no unreachable blocks. Does best on rotated loops.
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { MOST_WRITERS = 64, MOST_LOOPS_LEFT = 4, MOST_HOISTED = 64 };

// The guessed frequencies are rough, and a hoisted value needs a register throughout the loop.
static const float LEAST_GAIN = 0.9F;

typedef struct Hoister {
    IrFunction *function;
    Loops loops;
    Aliases aliases;
    Value *writers;         // in the order of the loops' blocks
    uint32_t *first_writer; // by place in that order
    BlockId *certain;       // by loop: its last_certain_block, or 0 until that is needed
    uint32_t *hoisted;      // by loop: how many values have left it, to live throughout it
} Hoister;

static void list_writers(Hoister *hoister, Arena *scratch) {
    const IrFunction *function = hoister->function;
    uint32_t block_count = hoister->loops.dominators.count, count = 0;
    hoister->writers = ARENA_ARRAY(scratch, Value, function->instructions.count);
    hoister->first_writer = ARENA_ARRAY(scratch, uint32_t, block_count + 1);
    for (uint32_t place = 0; place < block_count; place++) {
        BlockId block = hoister->loops.order[place];
        if (hoister->loops.innermost[block])
            FOR_EACH_INSTRUCTION (value, function, block)
                if (writes_memory(ir_at(function, value)))
                    hoister->writers[count++] = value;
        hoister->first_writer[place + 1] = count;
    }
}

static bool is_written_in(Hoister *hoister, const NaturalLoop *loop, const Extent *extent) {
    uint32_t first = hoister->first_writer[loop->first], end = hoister->first_writer[loop->end];
    for (uint32_t i = first; i < end; i++)
        if (end - first > MOST_WRITERS ||
            may_change_load(&hoister->aliases, ir_at(hoister->function, hoister->writers[i]),
                            extent))
            return true;
    return false;
}

static bool is_certain_to_run(Hoister *hoister, const NaturalLoop *loop, BlockId block) {
    BlockId *certain = &hoister->certain[loop - hoister->loops.items];
    if (!*certain)
        *certain = last_certain_block(hoister->function, &hoister->loops, loop);
    return dominates(&hoister->loops.dominators, block, *certain);
}

// `block` is where the instruction would be by now, having left the loops inside this one.
static bool can_leave(Hoister *hoister, const Instruction *instruction, BlockId block,
                      const NaturalLoop *loop) {
    const IrFunction *function = hoister->function;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (loop_contains(&hoister->loops, loop,
                          ir_at(function, ir_operands(instruction)[i])->block))
            return false;
    if (instruction->opcode != IR_LOAD)
        return can_speculate(function, instruction) || is_certain_to_run(hoister, loop, block);
    Extent extent = extent_of(&hoister->aliases, instruction);
    return (is_always_readable(function, &extent) || is_certain_to_run(hoister, loop, block)) &&
           !is_written_in(hoister, loop, &extent);
}

static bool hoist(Hoister *hoister, Value value) {
    IrFunction *function = hoister->function;
    const Instruction *instruction = ir_at(function, value);
    if (!ir_has(instruction, OP_PURE | OP_OPAQUE | OP_CHECKS) && !is_constant_call(instruction) &&
        !(instruction->opcode == IR_LOAD && is_plain(instruction)))
        return false;
    BlockId block = instruction->block, best = block;
    for (int left = 0; left < MOST_LOOPS_LEFT && hoister->loops.innermost[block]; left++) {
        const NaturalLoop *loop = loop_of(&hoister->loops, block);
        uint32_t *hoisted = &hoister->hoisted[hoister->loops.innermost[block]];
        if (*hoisted == MOST_HOISTED || !can_leave(hoister, instruction, block, loop))
            break;
        block = preheader_of(&hoister->loops, loop);
        if (ir_block(function, block)->frequency <=
            LEAST_GAIN * ir_block(function, best)->frequency) {
            best = block;
            ++*hoisted;
        }
    }
    if (best == instruction->block)
        return false;
    ir_move(function, value, best, ir_block(function, best)->last);
    return true;
}

bool hoist_invariants(IrFunction *function, Arena *scratch) {
    Hoister hoister = {function, prepare_loops(function, scratch),
                       .aliases = {.function = function, .scratch = scratch}};
    bool has_changed = false;
    hoister.certain = ARENA_ARRAY(scratch, BlockId, hoister.loops.count);
    hoister.hoisted = ARENA_ARRAY(scratch, uint32_t, hoister.loops.count);
    estimate_frequencies(function, &hoister.loops, scratch);
    list_writers(&hoister, scratch);
    for (uint32_t place = 0; place < hoister.loops.dominators.count; place++) {
        BlockId block = hoister.loops.order[place];
        for (Value value = ir_block(function, block)->first, next;
             value && hoister.loops.innermost[block]; value = next) {
            next = ir_at(function, value)->next;
            has_changed |= hoist(&hoister, value);
        }
    }
    return has_changed;
}
