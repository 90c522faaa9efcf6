// The shape of the graph is checked first, since finding the dominators relies on it. Then come
// each instruction's place, its types, and whether its operands are sure to have been computed.
#include "cc1/ir/verify.h"

#include "cc1/ir/dominators.h"
#include "cc1/ir/edit.h"
#include "cc1/ir/vector.h"

// ---- Blocks

static bool has_right_successor_count(const Instruction *terminator, uint32_t count) {
    switch (terminator->opcode) {
    case IR_JUMP: return count == 1;
    case IR_BRANCH: return count == 2;
    case IR_SWITCH:
        for (uint32_t i = 0; i < terminator->table->count; i++)
            if (terminator->table->cases[i].successor >= count)
                return false;
        return count >= 1;
    case IR_ASM_GOTO: return count >= 1;
    case IR_INDIRECT_JUMP: return true;
    default: return count == 0;
    }
}

static const char *check_edges(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    if (!ir_has(ir_terminator(function, id), OP_TERMINATOR))
        return "a block does not end in a terminator";
    if (!has_right_successor_count(ir_terminator(function, id), block->successor_count))
        return "a terminator has the wrong number of successors";
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const Block *target = ir_block(function, block->successors[i]);
        uint32_t arrival = block->arrivals[i];
        if (!target->is_placed || block->successors[i] == function->first_block)
            return "an edge leads to the first block, or to one that is not in the function";
        if (arrival >= target->predecessor_count || target->predecessors[arrival] != id ||
            target->departures[arrival] != i)
            return "a successor does not know its predecessor";
    }
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        Edge edge = ir_incoming_edge(function, id, i);
        const Block *source = ir_block(function, edge.from);
        if (!source->is_placed || edge.index >= source->successor_count ||
            ir_edge_target(function, edge) != id || ir_edge_arrival(function, edge) != i)
            return "a predecessor does not know its successor";
    }
    return NULL;
}

// ---- Instructions

static bool is_in_its_place(const IrFunction *function, const Instruction *instruction) {
    const Instruction *previous = ir_at(function, instruction->previous);
    switch (instruction->opcode) {
    case IR_PHI: return !instruction->previous || previous->opcode == IR_PHI;
    case IR_PARAMETER:
        return instruction->block == function->first_block &&
               (!instruction->previous || previous->opcode == IR_PARAMETER);
    case IR_RESULT:
        return instruction->previous == producer_of(instruction) ||
               (previous->opcode == IR_RESULT && producer_of(previous) == producer_of(instruction));
    default:
        return instruction->opcode != IR_NOTHING && !ir_has(instruction, OP_FLOATING) &&
               ir_has(instruction, OP_TERMINATOR) == !instruction->next;
    }
}

static const char *const signatures[IR_OPCODE_COUNT] = {
#define OPCODE(id, name, signature, properties) signature,
#include "cc1/ir/opcodes.def"
#undef OPCODE
};

unsigned ir_operand_count(Opcode opcode) {
    return strlen(signatures[opcode]) - 1;
}

static bool fits_letter(const IrFunction *function, char letter, IrType type, IrType result) {
    switch (letter) {
    case 'T': return type == result;
    case 'w': return type == IR_I32 || type == IR_I64;
    case 'i': return ir_is_integer(type);
    case 'f': return ir_is_floating(type);
    case 'v': return ir_is_vector(type);
    case '4': return type == IR_I32;
    case 'p': return type == function->pointer_type;
    case 'a': return type != IR_VOID && !ir_is_narrow(type);
    case '-': return type == IR_VOID;
    default: return true;
    }
}

// The operands are like the result, except that a shift may have one count for all lanes.
static bool fits_vector_arithmetic(const IrFunction *function, const Instruction *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrType type = ir_type_of(function, ir_operands(instruction)[i]);
        if (type != instruction->type && !(i && type == IR_I32 && ir_has(instruction, OP_SHIFT)))
            return false;
    }
    return true;
}

static bool fits_signature(const IrFunction *function, const Instruction *instruction) {
    const char *signature = signatures[instruction->opcode];
    if (!*signature)
        return true;
    if (strlen(signature) != instruction->operand_count + 1)
        return false;
    if (ir_is_vector(instruction->type) && ir_has(instruction, OP_LANEWISE)) {
        if (!ir_is_lane(instruction->lane))
            return false;
        if (*signature != 'v')
            return fits_vector_arithmetic(function, instruction);
    }
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!fits_letter(function, signature[i + 1],
                         ir_type_of(function, ir_operands(instruction)[i]), instruction->type))
            return false;
    return fits_letter(function, signature[0], instruction->type, instruction->type);
}

static bool is_part(IrType vector, uint64_t offset, IrType part) {
    return offset < ir_size(vector) && !ir_is_smaller(vector, part) && part != vector &&
           (ir_is_lane(part) || ir_is_vector(part)) && offset % ir_size(part) == 0;
}

// The rules that a signature cannot express.
static bool has_consistent_types(const IrFunction *function, const Instruction *instruction) {
    const Value *operands = ir_operands(instruction);
    IrType type = instruction->type;
    IrType first = instruction->operand_count ? ir_type_of(function, operands[0]) : IR_VOID;
    switch (instruction->opcode) {
    case IR_PARAMETER:
        return instruction->size < function->parameters.count &&
               (function->parameters.items[instruction->index].type == type ||
                (function->parameters.items[instruction->index].type == IR_I64 && type == IR_I32));
    case IR_PHI:
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (ir_type_of(function, operands[i]) != type)
                return false;
        return ir_lives_in_register(type) &&
               instruction->operand_count ==
                   ir_block(function, instruction->block)->predecessor_count;

    case IR_COMPARE:
        return first == ir_type_of(function, operands[1]) &&
               instruction->condition < IR_CONDITION_COUNT;
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return ir_is_smaller(first, type);
    case IR_TRUNCATE: return ir_is_smaller(type, first);
    case IR_REINTERPRET: return first != type && ir_size(first) == ir_size(type);
    case IR_BROADCAST: return first == instruction->lane;
    case IR_CONVERT_LANES:
    case IR_CONVERT_LANES_UNSIGNED:
        return ir_is_lane(instruction->from_lane) &&
               lane_count(first, instruction->from_lane) == lane_count(type, instruction->lane);
    case IR_EXTRACT: return is_part(first, instruction->size, type);
    case IR_INSERT: return is_part(type, instruction->size, ir_type_of(function, operands[1]));
    case IR_CONCATENATE:
        return first == half_of_vector(type) && first == ir_type_of(function, operands[1]);
    case IR_SELECT_LANES:
    case IR_PERMUTE: return ir_is_lane(instruction->lane);
    case IR_SHUFFLE: return instruction->bytes;
    case IR_CALL: return first == function->pointer_type;
    default: return true;
    }
}

typedef struct Verifier {
    const IrFunction *function;
    Dominators dominators;
    bool *is_passed; // by Value
} Verifier;

static bool is_available(const Verifier *verifier, const Instruction *user, uint32_t index) {
    Value value = ir_operands(user)[index];
    const Instruction *operand = ir_at(verifier->function, value);
    if (!operand->block)
        return ir_has(operand, OP_FLOATING);
    BlockId block = user->block;
    if (user->opcode == IR_PHI)
        block = ir_block(verifier->function, block)->predecessors[index];
    else if (operand->block == block)
        return verifier->is_passed[value];
    return !verifier->dominators.nodes[block].place ||
           dominates(&verifier->dominators, operand->block, block);
}

static const char *check_instruction(const Verifier *verifier, BlockId block, Value value) {
    const IrFunction *function = verifier->function;
    const Instruction *instruction = ir_at(function, value);
    const char *name = ir_opcode_names[instruction->opcode];
    if (instruction->block != block || !is_in_its_place(function, instruction))
        return format_string("'%s' is out of its place", name);
    if (!fits_signature(function, instruction) || !has_consistent_types(function, instruction))
        return format_string("'%s' has the wrong operands or the wrong type", name);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!is_available(verifier, instruction, i))
            return format_string("operand %u of '%s' may not have been computed", i + 1, name);
    verifier->is_passed[value] = true;
    return NULL;
}

const char *ir_verify(const IrFunction *function, Arena *scratch) {
    const char *fault = function->first_block ? NULL : "there is no block";
    FOR_EACH_BLOCK (block, function)
        fault = fault ? fault : check_edges(function, block);
    if (fault)
        return fault;
    Verifier verifier = {function, find_dominators(function, scratch),
                         ARENA_ARRAY(scratch, bool, function->instructions.count)};
    for (uint32_t i = 0; i < verifier.dominators.count; i++) {
        BlockId block = verifier.dominators.order[i];
        FOR_EACH_INSTRUCTION (value, function, block)
            if ((fault = check_instruction(&verifier, block, value)))
                return fault;
    }
    return NULL;
}
