// Changing a function that is in SSA form.
//
// Values have no lists of their users. A value that is replaced leaves a forwarding address behind,
// and its users catch up when a pass next looks at them, or all at once in ir_settle.
//
// An edge is known at both of its ends, so adding or removing one takes constant time for each phi,
// however many edges its blocks have. Two blocks may be joined by several edges.
#pragma once

#include "cc1/ir/build.h"

// ---- Values

void ir_replace(IrFunction *function, Value value, Value replacement);
void ir_delete(IrFunction *function, Value value);
void ir_move(IrFunction *function, Value value, BlockId block, Value before);

Value ir_follow_replacements(const IrFunction *function, Value value);

// What has become of the value.
static inline Value ir_resolve(const IrFunction *function, Value value) {
    return ir_at(function, value)->opcode == IR_NOTHING ? ir_follow_replacements(function, value)
                                                        : value;
}

static inline Value ir_operand(const IrFunction *function, Value value, uint32_t index) {
    return ir_resolve(function, ir_operands(ir_at(function, value))[index]);
}

static inline Opcode ir_opcode(const IrFunction *function, Value value) {
    return ir_at(function, value)->opcode;
}

// The type that a load reads or a store writes. IR_VOID for an operation on a block.
static inline IrType ir_accessed_type(const IrFunction *function, const Instruction *access) {
    return access->opcode == IR_STORE ? ir_type_of(function, stored_value_of(access))
                                      : access->type;
}

// Makes every operand name its replacement.
void ir_settle(IrFunction *function);

// Equal constants and addresses need not be the same Value.
bool ir_same_value(const IrFunction *function, Value first, Value second);

static inline Value ir_undefined(IrFunction *function, IrType type) {
    return ir_new_instruction(function, IR_UNDEFINED, type, 0);
}

// The length of an array that holds `count` items and has room to grow.
static inline uint32_t ir_room_for(uint32_t count) {
    return count <= 2 ? count : 1U << (32 - __builtin_clz(count - 1));
}

// A phi at the start of the block, whose operands are all 0.
Value ir_new_phi(IrFunction *function, BlockId block, IrType type);

// The body may replace the phi that it is given.
#define FOR_EACH_PHI(phi, function, block)                                                         \
    for (Value phi = ir_block(function, block)->first; ir_opcode(function, phi) == IR_PHI;         \
         phi = ir_at(function, phi)->next)

static inline bool ir_has_phis(const IrFunction *function, BlockId block) {
    return ir_opcode(function, ir_block(function, block)->first) == IR_PHI;
}

static inline Instruction *ir_terminator(const IrFunction *function, BlockId block) {
    return ir_at(function, ir_block(function, block)->last);
}

// By Value: how many operands name it.
uint32_t *ir_count_uses(const IrFunction *function, Arena *arena);

// A phi uses each operand at the end of the block that it comes from.
static inline BlockId ir_block_of_use(const IrFunction *function, Value user, uint32_t index) {
    const Instruction *instruction = ir_at(function, user);
    return instruction->opcode == IR_PHI
               ? ir_block(function, instruction->block)->predecessors[index]
               : instruction->block;
}

// ---- Builders that insert

static inline IrBuilder ir_before(IrFunction *function, Value value) {
    const Instruction *instruction = ir_at(function, value);
    return (IrBuilder){function, instruction->block, value, instruction->position};
}

static inline IrBuilder ir_before_terminator(IrFunction *function, BlockId block) {
    return ir_before(function, ir_block(function, block)->last);
}

// The last place at which this operand can be computed.
static inline IrBuilder ir_before_use(IrFunction *function, Value user, uint32_t index) {
    return ir_opcode(function, user) == IR_PHI
               ? ir_before_terminator(function, ir_block_of_use(function, user, index))
               : ir_before(function, user);
}

// Both keep clear of the phis, parameters and results that must stay where they are.
IrBuilder ir_after(IrFunction *function, Value value);
IrBuilder ir_at_start(IrFunction *function, BlockId block);

// ---- Edges. Each is named by the block that it leaves and its index among the successors.

typedef struct Edge {
    BlockId from;
    uint32_t index;
} Edge;

static inline BlockId ir_edge_target(const IrFunction *function, Edge edge) {
    return ir_block(function, edge.from)->successors[edge.index];
}

// Which operand of its target's phis the edge brings.
static inline uint32_t ir_edge_arrival(const IrFunction *function, Edge edge) {
    return ir_block(function, edge.from)->arrivals[edge.index];
}

static inline Edge ir_incoming_edge(const IrFunction *function, BlockId block, uint32_t arrival) {
    const Block *target = ir_block(function, block);
    return (Edge){target->predecessors[arrival], target->departures[arrival]};
}

// Gives every block its predecessors, in a function that has only successors so far.
void ir_link_blocks(IrFunction *function);

// Makes room for this many successors, in a block that has none. Each must then be attached.
void ir_reserve_edges(IrFunction *function, BlockId id, uint32_t count);

// Gives the block a copy of these, one for each of its successors; or none, for NULL.
void ir_set_counts(IrFunction *function, BlockId id, const float *counts);

// Both return the edge's arrival. The caller fills in that operand of the target's phis.
uint32_t ir_attach_edge(IrFunction *function, Edge edge, BlockId target);
uint32_t ir_redirect_edge(IrFunction *function, Edge edge, BlockId target);

void ir_copy_phi_operands(IrFunction *function, BlockId block, uint32_t to, uint32_t from);
bool ir_same_phi_operands(const IrFunction *function, BlockId block, uint32_t first,
                          uint32_t second);

// The last of the block's edges takes the place of the one removed.
void ir_remove_edge(IrFunction *function, Edge edge);
void ir_remove_edges(IrFunction *function, BlockId block);

// Takes its edges with it.
void ir_remove_terminator(IrFunction *function, BlockId block);

// Turns the block's terminator into a jump along this edge, and removes the others.
void ir_keep_only_edge(IrFunction *function, Edge edge);

// Ends a block that has no terminator. Returns the arrival, as ir_attach_edge does.
uint32_t ir_end_with_jump(IrFunction *function, BlockId block, BlockId target, uint32_t position);

// Gives a block that has no edges those of a branch. The caller fills in any phi operands.
void ir_attach_branch(IrFunction *function, BlockId block, BlockId if_true, BlockId if_false);

// ---- Blocks

BlockId ir_new_block_after(IrFunction *function, BlockId after);

// Puts a new block on the edge, and returns it.
BlockId ir_split_edge(IrFunction *function, Edge edge);

// Moves this instruction and the rest of its block, with the edges, to a new block. The old one is
// left without a terminator.
BlockId ir_split_block(IrFunction *function, Value first);

// Joins a block to its only successor, which has no other predecessor.
void ir_merge_successor(IrFunction *function, BlockId block);

// The array must be in the function's arena.
void ir_set_operands(IrFunction *function, Value value, Value *operands, uint32_t count);

// For a copy of an IrLooseArgument of this size. Any of its parts can be loaded or stored whole.
SlotId ir_new_loose_slot(IrFunction *function, uint64_t size);
