// Preheaders do not last, since tidy_blocks removes those that stay empty. Each pass makes its own.
#include "cc1/opt/loops/loop_shape.h"

#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"

// The first of the entries is split, and the others join it in the new block.
BlockId gather_entries(IrFunction *function, const Edge *entries, uint32_t count) {
    BlockId header = ir_edge_target(function, entries[0]);
    BlockId preheader = ir_split_edge(function, entries[0]);
    if (count == 1)
        return preheader;
    VECTOR(Value) operands = {0};
    FOR_EACH_PHI (phi, function, header) {
        for (uint32_t i = 0; i < count; i++) {
            Edge entry = i ? entries[i] : (Edge){preheader, 0};
            VECTOR_PUSH(operands, ir_operand(function, phi, ir_edge_arrival(function, entry)));
        }
    }
    for (uint32_t i = 1; i < count; i++)
        ir_redirect_edge(function, entries[i], preheader);
    const Value *next = operands.items;
    FOR_EACH_PHI (phi, function, header) {
        Value joined = ir_new_phi(function, preheader, ir_type_of(function, phi));
        memcpy(ir_operands(ir_at(function, joined)), next, count * sizeof *next);
        next += count;
        ir_operands(ir_at(function, phi))[ir_block(function, preheader)->arrivals[0]] = joined;
    }
    VECTOR_FREE(operands);
    return preheader;
}

static bool add_preheader(IrFunction *function, const Loops *loops, BlockId header,
                          Arena *scratch) {
    const Block *block = ir_block(function, header);
    Edge *entries = ARENA_ARRAY(scratch, Edge, block->predecessor_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (!dominates(&loops->dominators, header, block->predecessors[i]))
            entries[count++] = ir_incoming_edge(function, header, i);
    if (count == 1 && ir_terminator(function, entries->from)->opcode == IR_JUMP)
        return false;
    gather_entries(function, entries, count);
    return true;
}

Loops prepare_loops(IrFunction *function, Arena *scratch) {
    Loops loops = find_loops(function, scratch);
    bool has_changed = false;
    for (uint32_t i = 1; i < loops.count; i++)
        has_changed |= add_preheader(function, &loops, loops.items[i].header, scratch);
    return has_changed ? find_loops(function, scratch) : loops;
}

Edge back_edge_of(const IrFunction *function, const Loops *loops, const NaturalLoop *loop) {
    const Block *header = ir_block(function, loop->header);
    if (header->predecessor_count != 2)
        return (Edge){0};
    return ir_incoming_edge(function, loop->header,
                            header->predecessors[0] == preheader_of(loops, loop));
}

bool leaves_loop(const IrFunction *function, const Loops *loops, const NaturalLoop *loop,
                 BlockId id) {
    const Block *block = ir_block(function, id);
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (!loop_contains(loops, loop, block->successors[i]))
            return true;
    return false;
}

// A block that might never finish ends the run: one with a call that has effects, or the header of
// an inner loop.
BlockId last_certain_block(const IrFunction *function, const Loops *loops,
                           const NaturalLoop *loop) {
    BlockId certain = preheader_of(loops, loop);
    uint32_t reach = loop->first; // the furthest place that an edge has led to
    for (uint32_t place = loop->first; place < loop->end; place++) {
        BlockId id = loops->order[place];
        const Block *block = ir_block(function, id);
        FOR_EACH_INSTRUCTION (value, function, id) {
            const Instruction *instruction = ir_at(function, value);
            if (!is_plain(instruction) ||
                (instruction->opcode == IR_CALL && has_effect(instruction) &&
                 !sets_only_errno(function, instruction)) ||
                instruction->opcode == IR_ASM)
                return certain;
        }
        if (reach == place)
            certain = id;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            uint32_t next = loops->place[block->successors[i]];
            if (next <= place || next >= loop->end)
                return certain;
            reach = MAX(reach, next);
        }
    }
    return certain;
}

bool find_counter(const IrFunction *function, Edge back_edge, Value phi, Counter *counter) {
    if (ir_opcode(function, phi) != IR_PHI ||
        ir_at(function, phi)->block != ir_edge_target(function, back_edge))
        return false;
    uint32_t arrival = ir_edge_arrival(function, back_edge);
    *counter = (Counter){.start = ir_operand(function, phi, !arrival),
                         .next = ir_operand(function, phi, arrival)};
    return strip_offset(function, counter->next, &counter->step) == phi && counter->step;
}

bool find_tested_counter(const IrFunction *function, Edge back_edge, Value tested, Counter *counter,
                         int64_t *offset) {
    if (ir_opcode(function, tested) == IR_TRUNCATE)
        tested = ir_operand(function, tested, 0);
    return find_counter(function, back_edge, strip_offset(function, tested, offset), counter);
}
