// The algebra of vectors. It finds in what C can say the operations that C cannot, such as a choice
// by a mask or a minimum. lanes.c has the rules for operations that only move data.
#include "cc1/ir/vector.h"
#include "cc1/opt/simplify/simplifier.h"

static Value make_lanes(Simplifier *simplifier, Opcode opcode, IrType lane, Value left,
                        Value right) {
    return make(simplifier, (Instruction){opcode, type_of(simplifier, left), .lane = lane,
                                          .operand_count = 2, .inline_operands = {left, right}});
}

static Value make_choice(Simplifier *simplifier, IrType lane, Value mask, Value if_true,
                         Value if_false) {
    return make(simplifier,
                (Instruction){IR_SELECT_LANES, type_of(simplifier, mask), .lane = lane,
                              .operand_count = 3, .inline_operands = {mask, if_true, if_false}});
}

static bool is_filled(const Simplifier *simplifier, Value value, uint8_t byte) {
    return ir_is_filled_with(simplifier->function, value, byte);
}

// If the processor lacks an operation, legalising would only take it apart again.
static bool is_worth_making(const Simplifier *simplifier, Opcode opcode, IrType type, IrType lane) {
    const IrFunction *function = simplifier->function;
    IrType held = ir_vector_of_size(MIN(ir_size(type), widest_vector(function)));
    return held && has_vector_instruction(function, (VectorOperation){opcode, held, .lane = lane});
}

// ---- Masks and choices

// The value whose bits this one inverts, or 0.
static Value inverse_of(const Simplifier *simplifier, Value value) {
    Instruction xor = peek(simplifier, value);
    return xor.opcode == IR_XOR &&is_filled(simplifier, right_of(&xor), UINT8_MAX) ? left_of(&xor)
                                                                                   : 0;
}

// The lanes of which each is all ones or all zeros, or IR_VOID if the value is no such mask.
static IrType mask_lane(const Simplifier *simplifier, Value value, unsigned depth) {
    enum { DEEPEST = 3 };
    Instruction mask = peek(simplifier, value);
    if (mask.opcode == IR_COMPARE_LANES)
        return mask.lane;
    if (mask.opcode == IR_SHIFT_RIGHT &&
        is_number(simplifier, shift_count_of(&mask), width_of(mask.lane) - 1))
        return mask.lane;
    if (!ir_has(&mask, OP_BITWISE) || depth == DEEPEST)
        return IR_VOID;
    IrType left = mask_lane(simplifier, left_of(&mask), depth + 1);
    IrType right =
        inverse_of(simplifier, value) ? left : mask_lane(simplifier, right_of(&mask), depth + 1);
    return ir_is_smaller(right, left) ? right : left;
}

// x < 0 ? -x : x, and the other ways round.
static Value find_absolute(Simplifier *simplifier, Instruction choice, Instruction test) {
    Condition condition = test.lane_condition;
    bool is_below_zero = condition == IF_LESS || condition == IF_LESS_EQUAL;
    Value plain = is_below_zero ? if_false_of(&choice) : if_true_of(&choice);
    Instruction negation =
        peek(simplifier, is_below_zero ? if_true_of(&choice) : if_false_of(&choice));
    if (!is_signed_order(condition) || !ir_is_integer(test.lane) || left_of(&test) != plain ||
        !is_filled(simplifier, right_of(&test), 0) || negation.opcode != IR_NEGATE ||
        negation.lane != test.lane || operand_of(&negation) != plain)
        return 0;
    return make(simplifier, (Instruction){IR_ABSOLUTE, choice.type, .lane = test.lane,
                                          .operand_count = 1, .inline_operands = {plain}});
}

static Value find_extreme(Simplifier *simplifier, Instruction choice) {
    Instruction test = peek(simplifier, condition_of(&choice));
    Value if_true = if_true_of(&choice), if_false = if_false_of(&choice);
    if (test.opcode != IR_COMPARE_LANES)
        return 0;
    Condition condition = test.lane_condition;
    if (left_of(&test) == if_false && right_of(&test) == if_true)
        condition = swapped_condition(condition);
    else if (left_of(&test) != if_true || right_of(&test) != if_false)
        return find_absolute(simplifier, choice, test);
    static const Opcode extremes[IR_CONDITION_COUNT] = {
        [IF_LESS] = IR_MINIMUM,           [IF_LESS_EQUAL] = IR_MINIMUM,
        [IF_GREATER] = IR_MAXIMUM,        [IF_GREATER_EQUAL] = IR_MAXIMUM,
        [IF_BELOW] = IR_MINIMUM_UNSIGNED, [IF_BELOW_EQUAL] = IR_MINIMUM_UNSIGNED,
        [IF_ABOVE] = IR_MAXIMUM_UNSIGNED, [IF_ABOVE_EQUAL] = IR_MAXIMUM_UNSIGNED};
    // Of two zeros, it matters which is chosen.
    if (!extremes[condition] ||
        (ir_is_floating(test.lane) && condition != IF_LESS && condition != IF_GREATER) ||
        !is_worth_making(simplifier, extremes[condition], choice.type, test.lane))
        return 0;
    return make_lanes(simplifier, extremes[condition], test.lane, if_true, if_false);
}

// (mask & a) | (~mask & b)
static Value find_choice(Simplifier *simplifier, Instruction kept, Instruction dropped) {
    if (kept.opcode != IR_AND || dropped.opcode != IR_AND)
        return 0;
    for (unsigned i = 0; i < 4; i++) {
        Value mask = kept.inline_operands[i / 2];
        if (inverse_of(simplifier, dropped.inline_operands[i % 2]) != mask)
            continue;
        IrType lane = mask_lane(simplifier, mask, 0);
        Instruction choice = {IR_SELECT_LANES, kept.type, .lane = lane, .operand_count = 3,
                              .inline_operands = {mask, kept.inline_operands[!(i / 2)],
                                                  dropped.inline_operands[!(i % 2)]}};
        if (lane)
            return is_worth_making(simplifier, IR_SELECT_LANES, kept.type, lane)
                       ? make(simplifier, choice)
                       : find_extreme(simplifier, choice);
    }
    return 0;
}

static Value simplify_choice(Simplifier *simplifier, Instruction choice) {
    Value mask = condition_of(&choice), if_true = if_true_of(&choice);
    Value if_false = if_false_of(&choice);
    const uint8_t *known = ir_known_bytes(simplifier->function, mask);
    if (if_true == if_false)
        return if_true;
    if (known) {
        uint8_t order[LARGEST_VECTOR];
        for (unsigned i = 0, count = lane_count(choice.type, choice.lane); i < count; i++)
            order[i] = read_lane(known, choice.lane, i) ? i : count + i;
        return make_shuffle(simplifier, choice.lane, if_true, if_false, order);
    }
    if (inverse_of(simplifier, mask))
        return make_choice(simplifier, choice.lane, inverse_of(simplifier, mask), if_false,
                           if_true);
    if (is_filled(simplifier, if_false, 0))
        return make_lanes(simplifier, IR_AND, choice.lane, mask, if_true);
    return find_extreme(simplifier, choice);
}

// ---- Arithmetic

// x << n | x >> (width - n). One by whole bytes may yet become a shuffle.
static Value find_rotation(Simplifier *simplifier, Instruction up, Instruction down) {
    int64_t count;
    if (up.opcode != IR_SHIFT_LEFT || down.opcode != IR_SHIFT_RIGHT_UNSIGNED ||
        up.lane != down.lane || shifted_value_of(&up) != shifted_value_of(&down) ||
        !is_constant(simplifier, shift_count_of(&up), &count) || count <= 0 ||
        count >= width_of(up.lane) ||
        !is_number(simplifier, shift_count_of(&down), width_of(up.lane) - count))
        return 0;
    return count % 8 == 0 || is_worth_making(simplifier, IR_ROTATE_LEFT, up.type, up.lane)
               ? make_lanes(simplifier, IR_ROTATE_LEFT, up.lane, shifted_value_of(&up),
                            shift_count_of(&up))
               : 0;
}

static Value simplify_logic(Simplifier *simplifier, Instruction operation) {
    Value left = left_of(&operation), right = right_of(&operation);
    Instruction inner = peek(simplifier, left), other = peek(simplifier, right);
    Opcode opcode = operation.opcode;
    if (left == right)
        return opcode == IR_XOR ? ir_zero(simplifier->function, operation.type) : left;
    if (is_filled(simplifier, right, 0))
        return opcode == IR_AND ? right : left;
    if (is_filled(simplifier, right, UINT8_MAX) && opcode != IR_XOR)
        return opcode == IR_AND ? left : right;
    if (inner.opcode == opcode && other.opcode == IR_CONSTANT &&
        opcode_of(simplifier, right_of(&inner)) == IR_CONSTANT)
        return make_lanes(simplifier, opcode, operation.lane, left_of(&inner),
                          make_lanes(simplifier, opcode, operation.lane, right_of(&inner), right));
    if (opcode != IR_OR)
        return 0;
    if (ir_has(&inner, OP_SHIFT))
        return inner.opcode == IR_SHIFT_LEFT ? find_rotation(simplifier, inner, other)
                                             : find_rotation(simplifier, other, inner);
    Value choice = find_choice(simplifier, inner, other);
    return choice ? choice : find_choice(simplifier, other, inner);
}

// In lanes of 64 bits.
static bool has_clear_upper_halves(const Simplifier *simplifier, Value value) {
    Instruction maker = peek(simplifier, value);
    const uint8_t *known = ir_known_bytes(simplifier->function, value);
    int64_t count;
    for (unsigned i = 1; known && i < lane_count(maker.type, IR_I32); i += 2)
        if (read_lane(known, IR_I32, i))
            return false;
    if (maker.opcode == IR_AND)
        return opcode_of(simplifier, right_of(&maker)) == IR_CONSTANT &&
               has_clear_upper_halves(simplifier, right_of(&maker));
    return known ||
           (maker.lane == IR_I64 &&
            ((maker.opcode == IR_SHIFT_RIGHT_UNSIGNED &&
              is_constant(simplifier, shift_count_of(&maker), &count) && count >= 32) ||
             (maker.opcode == IR_CONVERT_LANES_UNSIGNED && ir_is_integer(maker.from_lane))));
}

static Value without_half_mask(const Simplifier *simplifier, Value value) {
    Instruction and = peek(simplifier, value);
    uint64_t mask;
    bool is_masked = and.opcode == IR_AND &&
                     ir_is_uniform_constant(simplifier->function, right_of(&and), IR_I64, &mask) &&
                     mask == UINT32_MAX;
    return is_masked ? left_of(&and) : value;
}

static Value simplify_product(Simplifier *simplifier, Instruction product) {
    Value left = left_of(&product), right = right_of(&product);
    uint64_t factor;
    if (ir_is_uniform_constant(simplifier->function, right, product.lane, &factor) &&
        is_power_of_two(factor))
        return make_lanes(simplifier, IR_SHIFT_LEFT, product.lane, left,
                          make_constant(simplifier, IR_I32, __builtin_ctzll(factor)));
    if (product.lane == IR_I64 && has_clear_upper_halves(simplifier, left) &&
        has_clear_upper_halves(simplifier, right))
        return make_lanes(simplifier, IR_MULTIPLY_HALVES, IR_I64, left, right);
    return 0;
}

static Value simplify_integer_lanes(Simplifier *simplifier, Instruction operation) {
    Value left = left_of(&operation), right = right_of(&operation);
    if (ir_has(&operation, OP_SHIFT)) {
        Value count = ir_is_vector(type_of(simplifier, right))
                          ? build_common_count(&simplifier->builder, operation.lane, right)
                          : 0;
        if (count)
            return make_lanes(simplifier, operation.opcode, operation.lane, left, count);
        return is_number(simplifier, right, 0) || is_filled(simplifier, left, 0) ? left : 0;
    }
    switch (operation.opcode) {
    case IR_ADD:
    case IR_SUBTRACT: return is_filled(simplifier, right, 0) ? left : 0;
    case IR_MULTIPLY:
        return is_filled(simplifier, right, 0) ? right : simplify_product(simplifier, operation);
    case IR_MULTIPLY_HALVES: {
        Value first = without_half_mask(simplifier, left);
        Value second = without_half_mask(simplifier, right);
        if (is_filled(simplifier, right, 0))
            return right;
        return first == left && second == right
                   ? 0
                   : make_lanes(simplifier, IR_MULTIPLY_HALVES, IR_I64, first, second);
    }
    default: return 0;
    }
}

Value simplify_vector(Simplifier *simplifier, Instruction operation) {
    Value folded = ir_fold_vector(simplifier->function, &operation);
    if (folded)
        return folded;
    if (ir_has(&operation, OP_COMMUTATIVE) &&
        opcode_of(simplifier, left_of(&operation)) == IR_CONSTANT &&
        opcode_of(simplifier, right_of(&operation)) != IR_CONSTANT)
        return make_lanes(simplifier, operation.opcode, operation.lane, right_of(&operation),
                          left_of(&operation));
    if (ir_has(&operation, OP_BITWISE))
        return simplify_logic(simplifier, operation);
    switch (operation.opcode) {
    case IR_SELECT_LANES: return simplify_choice(simplifier, operation);
    case IR_REINTERPRET: return simplify_conversion(simplifier, operation);
    case IR_EXTRACT:
    case IR_INSERT:
    case IR_CONCATENATE:
    case IR_SHUFFLE:
    case IR_PERMUTE:
    case IR_BROADCAST: return simplify_movement(simplifier, operation);
    default:
        return ir_has(&operation, OP_LANEWISE) && ir_is_integer(operation.lane)
                   ? simplify_integer_lanes(simplifier, operation)
                   : 0;
    }
}
