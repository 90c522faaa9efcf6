// Value numbering: a computation that has been made on every path to here need not be made again.
// Those seen so far are in a hash table with open addressing.
#include "cc1/opt/simplify/simplifier.h"

static bool is_numbered(const Instruction *instruction) {
    if (instruction->operand_count > IR_INLINE_OPERANDS)
        return false;
    if (ir_has(instruction, OP_PURE | OP_OPAQUE | OP_CHECKS | OP_FLOATING))
        return is_plain(instruction);
    return instruction->opcode == IR_PHI || is_constant_call(instruction);
}

// What tells instructions apart besides their opcode, type, variant and operands.
static uint64_t extra_key(const Instruction *instruction) {
    if (instruction->opcode == IR_PHI)
        return instruction->block;
    return instruction->opcode == IR_CALL || ir_has(instruction, OP_CHECKS) ? 0
                                                                            : instruction->integer;
}

// The operands are summed, so that their order does not matter.
static uint32_t hash_of(const Instruction *instruction) {
    uint64_t key = instruction->opcode | instruction->type << 8 | instruction->variant << 16;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        key += (uint64_t)instruction->inline_operands[i] * instruction->inline_operands[i] << 20;
    return hash_mix(hash_mix(0, key), extra_key(instruction));
}

static bool are_equivalent(const Instruction *a, const Instruction *b) {
    if (a->opcode != b->opcode || a->type != b->type || a->variant != b->variant ||
        a->operand_count != b->operand_count || extra_key(a) != extra_key(b))
        return false;
    if (ir_has(a, OP_COMMUTATIVE) && left_of(a) == right_of(b) && right_of(a) == left_of(b))
        return true;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (a->inline_operands[i] != b->inline_operands[i])
            return false;
    return true;
}

// Where an equivalent instruction is in the table, or else a free place.
static Value *table_entry(const Simplifier *simplifier, const Instruction *model) {
    for (uint32_t at = hash_of(model);; at++) {
        Value *entry = &simplifier->table[at & (simplifier->table_size - 1)];
        if (!*entry || are_equivalent(ir_at(simplifier->function, *entry), model))
            return entry;
    }
}

static void resize_table(Simplifier *simplifier, uint32_t size) {
    const Value *old = simplifier->table;
    uint32_t old_size = simplifier->table_size;
    simplifier->table = ARENA_ARRAY(simplifier->scratch, Value, size);
    simplifier->table_size = size;
    for (uint32_t i = 0; i < old_size; i++)
        if (old[i] && is_numbered(ir_at(simplifier->function, old[i])))
            *table_entry(simplifier, ir_at(simplifier->function, old[i])) = old[i];
}

void begin_numbering(Simplifier *simplifier, size_t instruction_count) {
    enum { SMALLEST_TABLE = 32 };
    resize_table(simplifier, ir_room_for(2 * instruction_count + SMALLEST_TABLE));
}

bool is_available(const Simplifier *simplifier, Value value) {
    BlockId block = ir_at(simplifier->function, value)->block;
    return value &&
           (!block || dominates(&simplifier->dominators, block, simplifier->builder.block));
}

Value find_equivalent(Simplifier *simplifier, const Instruction *model) {
    Value found = *table_entry(simplifier, model);
    return is_available(simplifier, found) ? found : 0;
}

// An instruction may serve where less is promised, and then forgets its promise. But that is too
// late once its users' bits have been worked out from it: it may have been moved out of a branch,
// to where it does wrap.
static bool can_stand_for(Simplifier *simplifier, Value earlier, Value later) {
    return !(peek(simplifier, earlier).flags & ~peek(simplifier, later).flags) ||
           possible_bits(simplifier, earlier) == possible_bits(simplifier, later);
}

// An entry that is not available here never will be again, since the walk has left its subtree.
Value number_value(Simplifier *simplifier, Value value) {
    const Instruction *instruction = ir_at(simplifier->function, value);
    if (!is_numbered(instruction))
        return 0;
    Value *entry = table_entry(simplifier, instruction);
    if (is_available(simplifier, *entry) && can_stand_for(simplifier, *entry, value)) {
        ir_at(simplifier->function, *entry)->flags &= instruction->flags;
        return *entry;
    }
    simplifier->table_count += !*entry;
    *entry = value;
    if (2 * simplifier->table_count > simplifier->table_size)
        resize_table(simplifier, 2 * simplifier->table_size);
    return 0;
}
