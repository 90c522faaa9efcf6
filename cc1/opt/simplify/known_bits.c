// Two views of the bits of an integer. Going forwards, some are known to be zero, or to be copies
// of the sign. Going backwards, a user may want only some, and what makes the others can go.
#include "cc1/opt/simplify/simplifier.h"

enum { DEEPEST_TRIM = 3, MOST_PHI_OPERANDS = 16 };

uint64_t possible_bits(Simplifier *simplifier, Value value) {
    return ir_unsigned(type_of(simplifier, value), ~knowledge_of(simplifier, value)->zeros);
}

unsigned sign_copies(Simplifier *simplifier, Value value) {
    return knowledge_of(simplifier, value)->sign_copies;
}

// Every bit up to the highest that is set.
static uint64_t fill_below(uint64_t bits) {
    return bits ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

// Every bit from the lowest that is set.
static uint64_t fill_above(uint64_t bits) {
    return bits | -bits;
}

// ---- Bits that may be one

// An operand that comes round a loop has not been visited, and is judged by its looks.
static uint64_t bits_from_loop(Simplifier *simplifier, Value phi, Value value) {
    const IrFunction *function = simplifier->function;
    const Instruction *instruction = ir_at(function, value);
    int64_t constant = 0;
    if (instruction->opcode == IR_COMPARE || value == phi)
        return value != phi;
    if (instruction->opcode == IR_ZERO_EXTEND)
        return ir_unsigned(type_of(simplifier, operand_of(instruction)), -1);
    if (instruction->operand_count != 2 ||
        !is_constant(simplifier, ir_operand(function, value, 1), &constant))
        return UINT64_MAX;
    if (instruction->opcode == IR_AND)
        return constant;
    // A counter that cannot wrap keeps the sign that it starts with.
    bool counts_up = instruction->opcode == IR_ADD && instruction->flags & IR_NO_WRAP &&
                     ir_operand(function, value, 0) == phi && constant > 0;
    return counts_up ? ir_unsigned(instruction->type, -1) >> 1 : UINT64_MAX;
}

static uint64_t bits_of_phi(Simplifier *simplifier, Value phi) {
    const Instruction *instruction = ir_at(simplifier->function, phi);
    if (instruction->operand_count > MOST_PHI_OPERANDS)
        return UINT64_MAX;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        Value operand = ir_operands(instruction)[i];
        bits |= knowledge_of(simplifier, operand)->is_visited
                    ? possible_bits(simplifier, operand)
                    : bits_from_loop(simplifier, phi, operand);
    }
    return bits;
}

static uint64_t bits_of_shift(Simplifier *simplifier, const Instruction *shift, uint64_t left) {
    int64_t count;
    bool is_fixed = is_constant(simplifier, shift_count_of(shift), &count);
    count = is_fixed ? count & (width_of(shift->type) - 1) : 0;
    if (shift->opcode == IR_SHIFT_LEFT)
        return is_fixed ? left << count : fill_above(left);
    if (shift->opcode == IR_SHIFT_RIGHT)
        left = ir_wrap(shift->type, left) >> count;
    else
        left >>= count;
    return is_fixed ? left : fill_below(left);
}

static uint64_t bits_of_arithmetic(const Instruction *instruction, uint64_t left, uint64_t right) {
    uint64_t positive = ir_unsigned(instruction->type, -1) >> 1, greatest;
    bool is_sum = instruction->opcode == IR_ADD;
    if (is_sum && !(left & right))
        return left | right;
    bool overflows = is_sum ? __builtin_add_overflow(left, right, &greatest)
                            : __builtin_mul_overflow(left, right, &greatest);
    uint64_t bits = overflows ? UINT64_MAX : fill_below(greatest);
    if (instruction->flags & IR_NO_WRAP && (left | right) <= positive)
        bits &= positive;
    return bits & fill_above(is_sum ? left | right : (left & -left) * (right & -right));
}

static uint64_t bits_of(Simplifier *simplifier, Value value) {
    const Instruction *instruction = ir_at(simplifier->function, value);
    if (instruction->opcode == IR_CONSTANT)
        return instruction->integer;
    if (instruction->opcode == IR_PHI)
        return bits_of_phi(simplifier, value);
    if (instruction->opcode == IR_COMPARE)
        return 1;
    if (!ir_has(instruction, OP_PURE) || !ir_is_integer(type_of(simplifier, left_of(instruction))))
        return UINT64_MAX;
    uint64_t left = possible_bits(simplifier, left_of(instruction));
    uint64_t right =
        instruction->operand_count > 1 ? possible_bits(simplifier, right_of(instruction)) : 0;
    switch (instruction->opcode) {
    case IR_ADD:
    case IR_MULTIPLY: return bits_of_arithmetic(instruction, left, right);
    case IR_DIVIDE_UNSIGNED: return fill_below(left);
    case IR_REMAINDER_UNSIGNED: return fill_below(MIN(left, right));
    case IR_AND: return left & right;
    case IR_OR:
    case IR_XOR: return left | right;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: return bits_of_shift(simplifier, instruction, left);
    case IR_BYTE_SWAP: return __builtin_bswap64(left) >> (64 - width_of(instruction->type));
    case IR_SELECT: return right | possible_bits(simplifier, if_false_of(instruction));
    case IR_SIGN_EXTEND: return ir_wrap(type_of(simplifier, operand_of(instruction)), left);
    case IR_ZERO_EXTEND:
    case IR_TRUNCATE: return left;
    default: return UINT64_MAX;
    }
}

// ---- Copies of the sign

static int fewest_sign_copies(Simplifier *simplifier, const Instruction *instruction,
                              uint32_t first) {
    unsigned fewest = instruction->operand_count > MOST_PHI_OPERANDS ? 0 : UINT8_MAX;
    for (uint32_t i = first; i < instruction->operand_count && fewest; i++)
        fewest = MIN(fewest, sign_copies(simplifier, ir_operands(instruction)[i]));
    return (int)fewest;
}

// The result may be out of range on either side.
static int sign_copies_of(Simplifier *simplifier, const Instruction *instruction) {
    int width = (int)width_of(instruction->type);
    int64_t count;
    switch (instruction->opcode) {
    case IR_CONSTANT: {
        uint64_t magnitude =
            instruction->integer < 0 ? ~instruction->integer : instruction->integer;
        return magnitude ? __builtin_clzll(magnitude) - (64 - width) - 1 : width;
    }
    case IR_SIGN_EXTEND:
    case IR_TRUNCATE:
        return fewest_sign_copies(simplifier, instruction, 0) + width -
               (int)width_of(type_of(simplifier, operand_of(instruction)));
    case IR_SHIFT_RIGHT:
        return (int)sign_copies(simplifier, shifted_value_of(instruction)) +
               (is_constant(simplifier, shift_count_of(instruction), &count) ? count & (width - 1)
                                                                             : 0);
    case IR_PHI:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_NOT: return fewest_sign_copies(simplifier, instruction, 0);
    case IR_SELECT: return fewest_sign_copies(simplifier, instruction, 1);
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_NEGATE: return fewest_sign_copies(simplifier, instruction, 0) - 1;
    default: return 0;
    }
}

void learn_bits(Simplifier *simplifier, Value value) {
    const Instruction *instruction = ir_at(simplifier->function, value);
    int width = (int)width_of(instruction->type);
    uint64_t bits = ir_unsigned(instruction->type, bits_of(simplifier, value));
    int leading_zeros = bits ? __builtin_clzll(bits) - (64 - width) : width;
    int copies = sign_copies_of(simplifier, instruction);
    Knowledge *knowledge = knowledge_of(simplifier, value);
    knowledge->zeros = ~bits;
    knowledge->sign_copies = MIN(MAX(MAX(copies, leading_zeros - 1), 0), width - 1);
}

// ---- Bits that are wanted

// An operand that alone decides the wanted bits, or 0.
static Value deciding_operand(Simplifier *simplifier, Instruction instruction, uint64_t wanted) {
    Value left = left_of(&instruction), right = right_of(&instruction);
    int64_t mask;
    switch (instruction.opcode) {
    case IR_AND:
        return is_constant(simplifier, right, &mask) &&
                       !(wanted & possible_bits(simplifier, left) & ~mask)
                   ? left
                   : 0;
    case IR_ADD: wanted = fill_below(wanted); // fall through
    case IR_OR:
    case IR_XOR:
        return !(possible_bits(simplifier, right) & wanted)  ? left
               : !(possible_bits(simplifier, left) & wanted) ? right
                                                             : 0;
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: {
        Instruction narrow = peek(simplifier, left);
        return narrow.opcode == IR_TRUNCATE && wanted <= ir_unsigned(narrow.type, -1) &&
                       type_of(simplifier, operand_of(&narrow)) == instruction.type
                   ? operand_of(&narrow)
                   : 0;
    }
    default: return 0;
    }
}

static Value trim(Simplifier *simplifier, Value value, uint64_t wanted, int depth);

static Value trim_operands(Simplifier *simplifier, Value value, uint64_t wanted, int depth) {
    Instruction instruction = peek(simplifier, value);
    Value left = left_of(&instruction), right = right_of(&instruction);
    int64_t count;

    switch (instruction.opcode) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY: wanted = fill_below(wanted); // fall through

    case IR_AND:
    case IR_OR:
    case IR_XOR: right = trim(simplifier, right, wanted, depth); break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT_UNSIGNED:
        if (!is_constant(simplifier, right, &count))
            return value;
        count &= width_of(instruction.type) - 1;
        wanted = instruction.opcode == IR_SHIFT_LEFT ? wanted >> count : wanted << count;
        break;
    default: return value;
    }
    left = trim(simplifier, left, ir_unsigned(instruction.type, wanted), depth);
    if (left == left_of(&instruction) && right == right_of(&instruction))
        return value;
    return make_binary(simplifier, instruction.opcode, left, right);
}

static Value trim(Simplifier *simplifier, Value value, uint64_t wanted, int depth) {
    if (!ir_has(ir_at(simplifier->function, value), OP_PURE) || depth > DEEPEST_TRIM)
        return value;
    Instruction instruction = peek(simplifier, value);
    if (!(possible_bits(simplifier, value) & wanted))
        return make_constant(simplifier, instruction.type, 0);
    Value operand = deciding_operand(simplifier, instruction, wanted);
    if (operand)
        return trim(simplifier, operand, wanted, depth + 1);
    return has_one_use(simplifier, value) ? trim_operands(simplifier, value, wanted, depth + 1)
                                          : value;
}

Value for_wanted_bits(Simplifier *simplifier, Value value, uint64_t wanted) {
    return trim(simplifier, value, ir_unsigned(type_of(simplifier, value), wanted), 0);
}
