// A replaced instruction becomes IR_NOTHING, with its replacement in the place of its first
// operand. The arrays of predecessors and of phi operands double as they grow: their length is
// always at least ir_room_for their count, and so need not be kept.
#include "cc1/ir/edit.h"

#include "cc1/ir/notes.h"

// ---- Values

static inline void erase(IrFunction *function, Value value) {
    Instruction *instruction = ir_at(function, value);
    if (instruction->block)
        ir_unlink(function, value);
    instruction->opcode = IR_NOTHING;
    instruction->operand_count = instruction->inline_operands[0] = 0;
}

void ir_delete(IrFunction *function, Value value) {
    if (UNLIKELY(function->notes))
        notes_delete(function, value);
    erase(function, value);
}

void ir_replace(IrFunction *function, Value value, Value replacement) {
    assert(value != replacement);
    if (UNLIKELY(function->notes))
        notes_replace(function, value, replacement);
    erase(function, value);
    ir_at(function, value)->inline_operands[0] = replacement;
    function->has_replacements = true;
}

void ir_move(IrFunction *function, Value value, BlockId block, Value before) {
    ir_unlink(function, value);
    ir_insert(function, value, block, before);
}

Value ir_follow_replacements(const IrFunction *function, Value value) {
    Value last = value;
    while (last && ir_opcode(function, last) == IR_NOTHING)
        last = ir_at(function, last)->inline_operands[0];
    while (value != last) { // shorten the way for the next user
        Value next = ir_at(function, value)->inline_operands[0];
        ir_at(function, value)->inline_operands[0] = last;
        value = next;
    }
    return last;
}

void ir_settle(IrFunction *function) {
    if (!function->has_replacements)
        return;
    function->has_replacements = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            Value *operands = ir_operands(instruction);
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                operands[i] = ir_resolve(function, operands[i]);
        }
    }
}

bool ir_same_value(const IrFunction *function, Value first, Value second) {
    const Instruction *a = ir_at(function, first), *b = ir_at(function, second);
    return first == second || (a->opcode == b->opcode && ir_has(a, OP_FLOATING) &&
                               a->type == b->type && a->integer == b->integer);
}

Value ir_new_phi(IrFunction *function, BlockId block, IrType type) {
    uint32_t count = ir_block(function, block)->predecessor_count;
    Value phi = ir_new_instruction(function, IR_PHI, type, ir_room_for(count));
    Value first = ir_block(function, block)->first;
    ir_at(function, phi)->operand_count = count;
    ir_at(function, phi)->position = ir_at(function, first)->position;
    ir_insert(function, phi, block, first);
    return phi;
}

static Value skip_pinned(const IrFunction *function, Value value) {
    while (ir_opcode(function, value) == IR_PHI || ir_opcode(function, value) == IR_PARAMETER ||
           ir_opcode(function, value) == IR_RESULT)
        value = ir_at(function, value)->next;
    return value;
}

IrBuilder ir_after(IrFunction *function, Value value) {
    IrBuilder builder = ir_before(function, value);
    builder.before = skip_pinned(function, ir_at(function, value)->next);
    return builder;
}

IrBuilder ir_at_start(IrFunction *function, BlockId block) {
    return ir_before(function, skip_pinned(function, ir_block(function, block)->first));
}

// ---- Edges

// Returns an array with the same items, and room for one more.
static uint32_t *with_room(IrFunction *function, uint32_t *items, uint32_t count) {
    if (count < ir_room_for(count))
        return items;
    uint32_t *larger = ARENA_ARRAY(&function->arena, uint32_t, ir_room_for(count + 1));
    return count ? memcpy(larger, items, count * sizeof *items) : larger;
}

static void append_operand(IrFunction *function, Instruction *phi) {
    if (phi->operand_count >= IR_INLINE_OPERANDS)
        phi->many = with_room(function, ir_operands(phi), phi->operand_count);
    phi->operand_count++;
    ir_operands(phi)[phi->operand_count - 1] = 0;
}

static void remove_operand(Instruction *phi, uint32_t index) {
    Value *operands = ir_operands(phi);
    operands[index] = operands[--phi->operand_count];
    if (phi->operand_count == IR_INLINE_OPERANDS)
        memcpy(phi->inline_operands, operands, sizeof phi->inline_operands);
}

// Writes both ends of an edge.
static void connect(IrFunction *function, Edge edge, BlockId target, uint32_t arrival) {
    ir_block(function, edge.from)->successors[edge.index] = target;
    ir_block(function, edge.from)->arrivals[edge.index] = arrival;
    ir_block(function, target)->predecessors[arrival] = edge.from;
    ir_block(function, target)->departures[arrival] = edge.index;
}

uint32_t ir_attach_edge(IrFunction *function, Edge edge, BlockId target) {
    Block *block = ir_block(function, target);
    uint32_t arrival = block->predecessor_count++;
    block->predecessors = with_room(function, block->predecessors, arrival);
    block->departures = with_room(function, block->departures, arrival);
    connect(function, edge, target, arrival);
    FOR_EACH_PHI (phi, function, target)
        append_operand(function, ir_at(function, phi));
    return arrival;
}

static void detach_edge(IrFunction *function, Edge edge) {
    BlockId target = ir_edge_target(function, edge);
    uint32_t arrival = ir_edge_arrival(function, edge);
    uint32_t last = --ir_block(function, target)->predecessor_count;
    connect(function, ir_incoming_edge(function, target, last), target, arrival);
    FOR_EACH_PHI (phi, function, target)
        remove_operand(ir_at(function, phi), arrival);
}

// Another edge takes this one's place among the predecessors of its target.
static void hand_over(IrFunction *function, Edge edge, Edge heir) {
    connect(function, heir, ir_edge_target(function, edge), ir_edge_arrival(function, edge));
}

uint32_t ir_redirect_edge(IrFunction *function, Edge edge, BlockId target) {
    detach_edge(function, edge);
    return ir_attach_edge(function, edge, target);
}

void ir_link_blocks(IrFunction *function) {
    FOR_EACH_BLOCK (id, function) {
        Block *block = ir_block(function, id);
        block->arrivals = ARENA_ARRAY(&function->arena, uint32_t, block->successor_count);
        for (uint32_t i = 0; i < block->successor_count; i++)
            ir_attach_edge(function, (Edge){id, i}, block->successors[i]);
    }
}

void ir_reserve_edges(IrFunction *function, BlockId id, uint32_t count) {
    Block *block = ir_block(function, id);
    block->successors = ARENA_ARRAY(&function->arena, BlockId, 2 * (size_t)count);
    block->arrivals = block->successors + count;
    block->successor_count = count;
    block->counts = NULL;
}

void ir_set_counts(IrFunction *function, BlockId id, const float *counts) {
    Block *block = ir_block(function, id);
    block->counts =
        counts && block->successor_count > 1
            ? arena_copy(&function->arena, counts, block->successor_count * sizeof *counts)
            : NULL;
}

void ir_copy_phi_operands(IrFunction *function, BlockId block, uint32_t to, uint32_t from) {
    FOR_EACH_PHI (phi, function, block) {
        Value *operands = ir_operands(ir_at(function, phi));
        operands[to] = operands[from];
    }
}

bool ir_same_phi_operands(const IrFunction *function, BlockId block, uint32_t first,
                          uint32_t second) {
    FOR_EACH_PHI (phi, function, block)
        if (!ir_same_value(function, ir_operand(function, phi, first),
                           ir_operand(function, phi, second)))
            return false;
    return true;
}

void ir_remove_edge(IrFunction *function, Edge edge) {
    detach_edge(function, edge);
    uint32_t last = --ir_block(function, edge.from)->successor_count;
    if (UNLIKELY(function->notes))
        notes_remove_edge(function, edge.from, edge.index, last);
    float *counts = ir_block(function, edge.from)->counts;
    if (counts)
        counts[edge.index] = counts[last];
    if (last != edge.index)
        hand_over(function, (Edge){edge.from, last}, edge);
}

void ir_remove_edges(IrFunction *function, BlockId block) {
    while (ir_block(function, block)->successor_count)
        ir_remove_edge(function, (Edge){block, ir_block(function, block)->successor_count - 1});
}

void ir_remove_terminator(IrFunction *function, BlockId block) {
    ir_remove_edges(function, block);
    ir_delete(function, ir_block(function, block)->last);
}

void ir_keep_only_edge(IrFunction *function, Edge edge) {
    for (uint32_t i = ir_block(function, edge.from)->successor_count; i--;)
        if (i != edge.index)
            ir_remove_edge(function, (Edge){edge.from, i});
    Instruction *jump = ir_terminator(function, edge.from);
    ir_block(function, edge.from)->counts = NULL;
    jump->opcode = IR_JUMP;
    jump->operand_count = jump->variant = jump->integer = 0;
    if (UNLIKELY(function->notes))
        notes_become_jump(function, edge.from);
}

static void append_jump(IrFunction *function, BlockId block, uint32_t position) {
    IrBuilder builder = {function, block, .position = position};
    build_operation(&builder, IR_JUMP, IR_VOID, NULL, 0);
    ir_reserve_edges(function, block, 1);
}

uint32_t ir_end_with_jump(IrFunction *function, BlockId block, BlockId target, uint32_t position) {
    append_jump(function, block, position);
    return ir_attach_edge(function, (Edge){block, 0}, target);
}

void ir_attach_branch(IrFunction *function, BlockId block, BlockId if_true, BlockId if_false) {
    ir_reserve_edges(function, block, 2);
    ir_attach_edge(function, (Edge){block, 0}, if_true);
    ir_attach_edge(function, (Edge){block, 1}, if_false);
}

// ---- Blocks

BlockId ir_new_block_after(IrFunction *function, BlockId after) {
    BlockId block = ir_new_block(function);
    ir_place_block(function, block, after);
    return block;
}

BlockId ir_split_edge(IrFunction *function, Edge edge) {
    BlockId middle = ir_new_block_after(function, edge.from);
    append_jump(function, middle, ir_terminator(function, edge.from)->position);
    hand_over(function, edge, (Edge){middle, 0});
    ir_attach_edge(function, edge, middle);
    return middle;
}

// Moves the end of a block, from `first` on, and its edges.
static void move_tail(IrFunction *function, Value first, BlockId to) {
    Block *source = ir_block(function, ir_at(function, first)->block);
    Notes *notes = function->notes;
    if (UNLIKELY(notes))
        notes_move_tail(function, first, to);
    function->notes = NULL; // so that the rest of them go along with their instructions
    for (Value value = first, next; value; value = next) {
        next = ir_at(function, value)->next;
        ir_move(function, value, to, 0);
    }
    function->notes = notes;
    Block *heir = ir_block(function, to);
    heir->successors = source->successors;
    heir->arrivals = source->arrivals;
    heir->successor_count = source->successor_count;
    heir->counts = source->counts;
    source->successor_count = 0;
    source->counts = NULL;
    for (uint32_t i = 0; i < heir->successor_count; i++)
        ir_block(function, heir->successors[i])->predecessors[heir->arrivals[i]] = to;
}

BlockId ir_split_block(IrFunction *function, Value first) {
    BlockId rest = ir_new_block_after(function, ir_at(function, first)->block);
    move_tail(function, first, rest);
    return rest;
}

void ir_merge_successor(IrFunction *function, BlockId block) {
    BlockId next = ir_block(function, block)->successors[0];
    FOR_EACH_PHI (phi, function, next)
        ir_replace(function, phi, ir_operand(function, phi, 0));
    ir_delete(function, ir_block(function, block)->last);
    move_tail(function, ir_block(function, next)->first, block);
    ir_block(function, next)->predecessor_count = 0;
    ir_unplace_block(function, next);
}

void ir_set_operands(IrFunction *function, Value value, Value *operands, uint32_t count) {
    Instruction *instruction = ir_at(function, value);
    instruction->operand_count = count;
    if (count > IR_INLINE_OPERANDS)
        instruction->many = operands;
    else
        memcpy(instruction->inline_operands, operands, count * sizeof *operands);
}

SlotId ir_new_loose_slot(IrFunction *function, uint64_t size) {
    enum { WIDEST_PART = 16 };
    return ir_new_slot(function, align_up(MAX(size, 1), WIDEST_PART), WIDEST_PART);
}

uint32_t *ir_count_uses(const IrFunction *function, Arena *arena) {
    uint32_t *uses = ARENA_ARRAY(arena, uint32_t, function->instructions.count);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++)
                uses[ir_operands(ir_at(function, value))[i]]++;
    return uses;
}
