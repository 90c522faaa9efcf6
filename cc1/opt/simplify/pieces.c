// Portable C spells out what the processor does in one instruction: a rotation as two shifts, a
// byte swap as four, and a load in a fixed byte order as one load for each byte.
#include "cc1/opt/simplify/simplifier.h"

enum { MOST_BYTES = 8, MOST_STEPS = 48 };

// ---- Rotations

// Whether `count` is the width less `other`, as far as a shift cares.
static bool is_complement(Simplifier *simplifier, Value count, Value other, unsigned width) {
    Instruction difference = peek(simplifier, count);
    int64_t constant;
    if (difference.opcode == IR_NEGATE)
        return operand_of(&difference) == other;
    return difference.opcode == IR_SUBTRACT && right_of(&difference) == other &&
           is_constant(simplifier, left_of(&difference), &constant) && constant % width == 0;
}

static Value find_rotation(Simplifier *simplifier, Opcode joiner, Value high, Value low) {
    Instruction left = peek(simplifier, high), right = peek(simplifier, low);
    if (left.opcode != IR_SHIFT_LEFT || right.opcode != IR_SHIFT_RIGHT_UNSIGNED ||
        shifted_value_of(&left) != shifted_value_of(&right))
        return 0;
    unsigned width = width_of(left.type);
    int64_t up, down;
    if (is_constant(simplifier, shift_count_of(&left), &up) &&
        is_constant(simplifier, shift_count_of(&right), &down))
        return up > 0 && down > 0 && up + down == width
                   ? make_binary(simplifier, IR_ROTATE_LEFT, shifted_value_of(&left),
                                 shift_count_of(&left))
                   : 0;
    if (joiner != IR_OR) // a count of 0 would give the value twice
        return 0;
    if (is_complement(simplifier, shift_count_of(&right), shift_count_of(&left), width))
        return make_binary(simplifier, IR_ROTATE_LEFT, shifted_value_of(&left),
                           shift_count_of(&left));
    return is_complement(simplifier, shift_count_of(&left), shift_count_of(&right), width)
               ? make_binary(simplifier, IR_ROTATE_RIGHT, shifted_value_of(&left),
                             shift_count_of(&right))
               : 0;
}

// ---- Bytes

// Where one byte of a value comes from: a byte of `source`, or of the memory there. If the source
// is 0, so is the byte.
typedef struct Byte {
    Value source;
    bool is_in_memory;
    int64_t offset;
} Byte;

typedef struct Bytes {
    Byte at[MOST_BYTES];
} Bytes;

static Bytes own_bytes(Simplifier *simplifier, Value value) {
    Instruction instruction = peek(simplifier, value);
    Byte first = {.source = value};
    if (instruction.opcode == IR_LOAD && is_plain(&instruction) &&
        knowledge_of(simplifier, value)->epoch == simplifier->epoch) {
        first.source = strip_offset(simplifier->function, address_of(&instruction), &first.offset);
        first.is_in_memory = true;
    }
    Bytes bytes = {0};
    for (unsigned i = 0; i < ir_size(instruction.type); i++)
        bytes.at[i] = (Byte){first.source, first.is_in_memory, (uint64_t)first.offset + i};
    return bytes;
}

static bool is_mask_of_bytes(Simplifier *simplifier, Instruction and) {
    int64_t mask;
    if (!is_constant(simplifier, right_of(&and), &mask))
        return false;
    for (unsigned i = 0; i < MOST_BYTES; i++)
        if ((uint8_t)((mask >> 8 * i) + 1) > 1)
            return false;
    return true;
}

static bool are_disjoint(Simplifier *simplifier, Value left, Value right) {
    uint64_t first = possible_bits(simplifier, left), second = possible_bits(simplifier, right);
    for (unsigned i = 0; i < MOST_BYTES; i++)
        if ((uint8_t)(first >> 8 * i) && (uint8_t)(second >> 8 * i))
            return false;
    return true;
}

static Bytes trace_bytes(Simplifier *simplifier, Value value, int *steps_left);

static Bytes trace_join(Simplifier *simplifier, Instruction join, int *steps_left) {
    Bytes bytes = trace_bytes(simplifier, left_of(&join), steps_left);
    Bytes others = trace_bytes(simplifier, right_of(&join), steps_left);
    for (unsigned i = 0; i < MOST_BYTES; i++)
        if (others.at[i].source)
            bytes.at[i] = others.at[i];
    return bytes;
}

// For an instruction that only moves bytes about: which of its operand's becomes byte `index`.
// The answer is out of range for a byte that is made zero.
static bool find_origin(Simplifier *simplifier, Instruction instruction, int index, int *origin) {
    int64_t count;
    *origin = index;
    switch (instruction.opcode) {
    case IR_ZERO_EXTEND:
    case IR_TRUNCATE: return true;
    case IR_AND: return is_mask_of_bytes(simplifier, instruction);
    case IR_BYTE_SWAP: *origin = (int)ir_size(instruction.type) - 1 - index; return true;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT_UNSIGNED:
        if (!is_constant(simplifier, shift_count_of(&instruction), &count) ||
            (count &= width_of(instruction.type) - 1) % 8)
            return false;
        *origin += (instruction.opcode == IR_SHIFT_LEFT ? -count : count) / 8;
        return true;
    default: return false;
    }
}

static Bytes trace_bytes(Simplifier *simplifier, Value value, int *steps_left) {
    Instruction instruction = peek(simplifier, value);
    Opcode opcode = instruction.opcode;
    Bytes bytes = {0};
    int origin;
    if (--*steps_left > 0 && (opcode == IR_OR || opcode == IR_XOR || opcode == IR_ADD) &&
        are_disjoint(simplifier, left_of(&instruction), right_of(&instruction))) {
        bytes = trace_join(simplifier, instruction, steps_left);
    } else if (*steps_left > 0 && find_origin(simplifier, instruction, 0, &origin)) {
        Bytes operand = trace_bytes(simplifier, left_of(&instruction), steps_left);
        for (int i = 0; i < MOST_BYTES; i++)
            if (find_origin(simplifier, instruction, i, &origin) && origin >= 0 &&
                origin < MOST_BYTES)
                bytes.at[i] = operand.at[origin];
    } else {
        bytes = own_bytes(simplifier, value);
    }
    for (unsigned i = 0; i < MOST_BYTES; i++)
        if (!(uint8_t)(possible_bits(simplifier, value) >> 8 * i))
            bytes.at[i] = (Byte){0};
    return bytes;
}

// How many low bytes are neighbours in one source, if the rest are zero; otherwise 0.
static unsigned length_of_run(const Bytes *bytes, int64_t step) {
    const Byte *first = &bytes->at[0];
    unsigned length = 0;
    for (unsigned i = 0; i < MOST_BYTES; i++) {
        const Byte *byte = &bytes->at[i];
        if (!byte->source)
            continue;
        if (i != length++ || byte->source != first->source ||
            byte->is_in_memory != first->is_in_memory ||
            (uint64_t)byte->offset != (uint64_t)first->offset + step * i)
            return 0;
    }
    return length;
}

static Value join_bytes(Simplifier *simplifier, Instruction join, IrType result_type) {
    int steps_left = MOST_STEPS;
    if (!are_disjoint(simplifier, left_of(&join), right_of(&join)))
        return 0;
    Bytes bytes = trace_join(simplifier, join, &steps_left);
    for (unsigned i = ir_size(result_type); i < MOST_BYTES; i++)
        bytes.at[i] = (Byte){0};
    bool is_reversed = bytes.at[1].offset < bytes.at[0].offset;
    unsigned length = length_of_run(&bytes, is_reversed ? -1 : 1);
    if (length < 2 || !is_power_of_two(length))
        return 0;
    Byte lowest = bytes.at[is_reversed ? length - 1 : 0];
    IrType type = ir_integer_of_size(length);
    if (lowest.is_in_memory ? !target_costs->allows_unaligned_access : lowest.offset != 0)
        return 0;
    Value whole = lowest.is_in_memory ? make_load(simplifier, type, lowest.source, lowest.offset)
                                      : make_resize(simplifier, lowest.source, type, false);
    if (is_reversed) {
        type = ir_promoted(type);
        whole =
            make_unary(simplifier, IR_BYTE_SWAP, type, make_resize(simplifier, whole, type, false));
        whole =
            make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, whole, width_of(type) - 8 * length);
    }
    return make_resize(simplifier, whole, result_type, false);
}

Value combine_low_bytes(Simplifier *simplifier, Instruction operation, IrType type) {
    return operation.opcode == IR_OR && type == IR_I16 ? join_bytes(simplifier, operation, type)
                                                       : 0;
}

Value combine_pieces(Simplifier *simplifier, Instruction operation) {
    Value left = left_of(&operation), right = right_of(&operation), better;
    if ((better = find_rotation(simplifier, operation.opcode, left, right)) ||
        (better = find_rotation(simplifier, operation.opcode, right, left)))
        return better;
    return join_bytes(simplifier, operation, operation.type);
}
