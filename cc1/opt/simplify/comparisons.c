// Comparisons of integers and addresses. Each is decided if it can be, and is otherwise made on the
// simplest values that give the same answer. The choices that they decide are here too.
#include "cc1/opt/simplify/simplifier.h"

static Value make_truth(Simplifier *simplifier, bool truth) {
    return make_constant(simplifier, IR_I32, truth);
}

static bool compare_numbers(Simplifier *simplifier, Condition condition, int64_t left,
                            int64_t right) {
    Value constant = make_constant(simplifier, IR_I64, left);
    return is_number(simplifier, make_compare_immediate(simplifier, condition, constant, right), 1);
}

// ---- Addresses

// How many bytes are known to lie at an address.
static uint64_t known_size(const Simplifier *simplifier, Value base) {
    Instruction object = peek(simplifier, base);
    if (object.opcode == IR_SLOT)
        return simplifier->function->slots.items[object.slot].size;
    if (object.opcode == IR_SYMBOL)
        return object.symbol->is_function ? 1 : object.symbol->size;
    return 0;
}

// Whether the address lies inside an object that is known to have no other name. Constants do not
// count, since the linker may merge them.
static bool is_inside_own_object(const Simplifier *simplifier, Value base, uint64_t offset) {
    Instruction object = peek(simplifier, base);
    return offset < known_size(simplifier, base) &&
           (object.opcode == IR_SLOT ||
            (is_final_definition(object.symbol) && object.symbol->linkage != LINK_PRIVATE));
}

// An object does not wrap round the end of memory. But its address may have been made an integer,
// and a sum that leaves the object wraps like any other.
static bool stays_above_zero(const Simplifier *simplifier, Value base, uint64_t offset) {
    return is_never_null(simplifier->function, base) && offset <= known_size(simplifier, base);
}

// Compares two sums by their constants, if the rest is the same or is sure to differ.
static Value compare_offsets(Simplifier *simplifier, Condition condition, Value left, Value right) {
    int64_t first = 0, second = 0;
    Value left_base = strip_offset(simplifier->function, left, &first);
    Value right_base = strip_offset(simplifier->function, right, &second);
    IrType type = type_of(simplifier, left);
    if (left_base != right_base)
        return is_equality(condition) && is_inside_own_object(simplifier, left_base, first) &&
                       is_inside_own_object(simplifier, right_base, second)
                   ? make_truth(simplifier, condition == IF_NOT_EQUAL)
                   : 0;
    bool is_exact =
        (left == left_base || (peek(simplifier, left).flags & IR_NO_WRAP &&
                               left_of(ir_at(simplifier->function, left)) == left_base)) &&
        (right == right_base || (peek(simplifier, right).flags & IR_NO_WRAP &&
                                 left_of(ir_at(simplifier->function, right)) == right_base));
    bool is_in_object = stays_above_zero(simplifier, left_base, first) &&
                        stays_above_zero(simplifier, left_base, second);
    if (!is_equality(condition) && left != right &&
        !(is_signed_order(condition) ? is_exact : is_in_object))
        return 0;
    return make_truth(simplifier, compare_numbers(simplifier, condition, ir_wrap(type, first),
                                                  ir_wrap(type, second)));
}

// ---- Against a constant

static Value invert(Simplifier *simplifier, Instruction comparison) {
    if (!ir_is_integer(type_of(simplifier, left_of(&comparison))) &&
        is_signed_order(comparison.condition))
        return 0;
    comparison.condition = opposite_condition(comparison.condition);
    return make(simplifier, comparison);
}

// `(x >> k) & m` is zero when `x & (m << k)` is.
static Value test_bits_in_place(Simplifier *simplifier, Condition condition, Value masked) {
    Value shifted, inner;
    int64_t mask, count;
    unsigned free_bits = target_costs->immediate_bits - 1; // of a positive constant
    if (!has_one_use(simplifier, masked) ||
        !match_immediate(simplifier, masked, IR_AND, &shifted, &mask) ||
        !(match_immediate(simplifier, shifted, IR_SHIFT_RIGHT_UNSIGNED, &inner, &count) ||
          match_immediate(simplifier, shifted, IR_SHIFT_RIGHT, &inner, &count)) ||
        (uint64_t)count >= free_bits || (uint64_t)mask >> (free_bits - count))
        return 0;
    return make_compare_immediate(simplifier, condition,
                                  make_immediate(simplifier, IR_AND, inner, mask << count), 0);
}

static Value compare_with_zero(Simplifier *simplifier, Condition condition, Value left) {
    Instruction inner = peek(simplifier, left);
    int64_t offset = 0;
    Value base = strip_offset(simplifier->function, left, &offset), cheaper;
    if (stays_above_zero(simplifier, base, offset))
        return make_truth(simplifier, condition == IF_NOT_EQUAL);
    switch (inner.opcode) {
    case IR_COMPARE: return condition == IF_NOT_EQUAL ? left : invert(simplifier, inner);
    case IR_SUBTRACT:
    case IR_XOR:
        return has_one_use(simplifier, left)
                   ? make_compare(simplifier, condition, left_of(&inner), right_of(&inner))
                   : 0;
    case IR_NEGATE: return make_compare_immediate(simplifier, condition, operand_of(&inner), 0);
    case IR_AND: return test_bits_in_place(simplifier, condition, left);
    case IR_CALL:
        cheaper = cheaper_zero_test(simplifier, left);
        return cheaper ? make_compare_immediate(simplifier, condition, cheaper, 0) : 0;
    default: return 0;
    }
}

// A choice between two constants is tested by its condition.
static Value compare_choice(Simplifier *simplifier, Condition condition, Instruction choice,
                            int64_t constant) {
    int64_t if_true, if_false;
    if (!is_constant(simplifier, if_true_of(&choice), &if_true) ||
        !is_constant(simplifier, if_false_of(&choice), &if_false))
        return 0;
    Value first = make_truth(simplifier, compare_numbers(simplifier, condition, if_true, constant));
    Value second =
        make_truth(simplifier, compare_numbers(simplifier, condition, if_false, constant));
    return make_select(simplifier, condition_of(&choice), first, second);
}

// Every test of a char is made on the same int, so that one can follow from another. The back end
// narrows it again where that pays.
static Value widen_comparison(Simplifier *simplifier, Condition condition, Value left,
                              int64_t constant) {
    bool is_signed = is_signed_order(condition) ||
                     (is_equality(condition) && knowledge_of(simplifier, left)->is_sign_extended);
    if (!is_signed)
        constant = (int64_t)ir_unsigned(type_of(simplifier, left), constant);
    return make_compare_immediate(simplifier, condition,
                                  make_resize(simplifier, left, IR_I32, is_signed), constant);
}

static Value compare_with_constant(Simplifier *simplifier, Condition condition, Value left,
                                   int64_t constant) {
    Instruction inner = peek(simplifier, left);
    uint64_t bits = ir_unsigned(inner.type, constant), possible = possible_bits(simplifier, left);
    Value rest;
    int64_t addend;
    if (ir_is_narrow(inner.type))
        return widen_comparison(simplifier, condition, left, constant);
    if (inner.opcode == IR_SELECT)
        return compare_choice(simplifier, condition, inner, constant);
    if (is_extension(inner.opcode) && inner.type == IR_I64 && fits_int32(constant) &&
        (inner.opcode == IR_SIGN_EXTEND || constant >= 0) &&
        (has_one_use(simplifier, left) ||
         opcode_of(simplifier, operand_of(&inner)) == IR_COMPARE)) {
        bool is_signed = inner.opcode == IR_SIGN_EXTEND;
        return make_compare_immediate(
            simplifier, is_signed ? condition : without_sign(condition),
            make_resize(simplifier, operand_of(&inner), IR_I32, is_signed), constant);
    }
    Value undone = undo_arithmetic(simplifier, condition, left, constant);
    if (undone || !is_equality(condition))
        return undone;
    if (bits & ~possible)
        return make_truth(simplifier, condition == IF_NOT_EQUAL);
    if (bits == possible && is_power_of_two(bits))
        return make_compare_immediate(simplifier, opposite_condition(condition), left, 0);
    if (has_one_use(simplifier, left) &&
        match_immediate(simplifier, left, IR_ADD, &rest, &addend) &&
        opcode_of(simplifier, rest) != IR_PHI && fits_immediate((uint64_t)constant - addend))
        return make_compare_immediate(simplifier, condition, rest, (uint64_t)constant - addend);
    return constant ? 0 : compare_with_zero(simplifier, condition, left);
}

// ---- Any comparison

static Value compare_extensions(Simplifier *simplifier, Condition condition, Value left,
                                Value right) {
    Instruction first = peek(simplifier, left), second = peek(simplifier, right);
    if (!is_extension(first.opcode) || first.opcode != second.opcode ||
        type_of(simplifier, operand_of(&first)) != type_of(simplifier, operand_of(&second)) ||
        !has_one_use(simplifier, left) || !has_one_use(simplifier, right))
        return 0;
    return make_compare(simplifier,
                        first.opcode == IR_ZERO_EXTEND ? without_sign(condition) : condition,
                        operand_of(&first), operand_of(&second));
}

Value simplify_comparison(Simplifier *simplifier, Instruction comparison) {
    Value left = left_of(&comparison), right = right_of(&comparison);
    Condition condition = comparison.condition;
    int64_t constant;
    if (!ir_is_integer(type_of(simplifier, left)))
        return simplify_floating_comparison(simplifier, comparison);
    if (opcode_of(simplifier, left) == IR_CONSTANT)
        return make_compare(simplifier, swapped_condition(condition), right, left);
    Test test = test_of_comparison(simplifier->function, condition, left, right);
    Verdict verdict = decide(simplifier, &test);
    if (verdict != UNDECIDED)
        return make_truth(simplifier, verdict == ALWAYS);
    if (is_constant(simplifier, right, &constant))
        return compare_with_constant(simplifier, condition, left, constant);
    Value better = compare_offsets(simplifier, condition, left, right);
    return better ? better : compare_extensions(simplifier, condition, left, right);
}

// `c >= 'a' && c <= 'z'` is one unsigned comparison.
Value merge_comparisons(Simplifier *simplifier, Instruction operation) {
    Test first = test_of_truth(simplifier->function, left_of(&operation));
    Test second = test_of_truth(simplifier->function, right_of(&operation)), either;
    bool is_and = operation.opcode == IR_AND;
    if (is_and) {
        first = opposite_test(first);
        second = opposite_test(second);
    }
    if (ir_is_narrow(first.type) || !unite_tests(&first, &second, &either))
        return 0;
    bool uses_opposite;
    Test range = narrower_range(either, &uses_opposite);
    Value distance = make_immediate(simplifier, IR_ADD, range.left, -range.low);
    Condition inside = range.span ? IF_BELOW_EQUAL : IF_EQUAL;
    return make_compare_immediate(simplifier,
                                  is_and == uses_opposite ? inside : opposite_condition(inside),
                                  distance, range.span);
}

// ---- Choices between two values

// The condition, which is 1 or 0, can often do the work of choosing.
static Value choose_by_arithmetic(Simplifier *simplifier, Value condition, Value if_true,
                                  Value if_false) {
    IrType type = type_of(simplifier, if_true);
    int64_t first = 0, second = 0;
    bool is_fixed =
        is_constant(simplifier, if_true, &first) && is_constant(simplifier, if_false, &second);
    if (!is_fixed) {
        Value base;
        second = 0;
        if (!match_immediate(simplifier, if_true, IR_ADD, &base, &first) || base != if_false)
            return 0;
    }
    int64_t step = ir_wrap(type, (uint64_t)first - second);
    if (is_fixed && !first && step == -1)
        return make_resize(simplifier, make_compare_immediate(simplifier, IF_EQUAL, condition, 0),
                           type, false);
    if (step != 1 && step != -1 && !(is_fixed && !second && step > 0 && is_power_of_two(step)))
        return 0;
    Value truth = make_resize(simplifier, condition, type, false);
    return make_binary(simplifier, IR_ADD, make_immediate(simplifier, IR_MULTIPLY, truth, step),
                       if_false);
}

Value simplify_select(Simplifier *simplifier, Instruction choice) {
    Value condition = condition_of(&choice), if_true = if_true_of(&choice),
          if_false = if_false_of(&choice);
    Instruction comparison = peek(simplifier, condition);
    Test test = test_of_truth(simplifier->function, condition);
    Verdict verdict = if_true == if_false ? ALWAYS : decide(simplifier, &test);
    if (verdict != UNDECIDED)
        return verdict == ALWAYS ? if_true : if_false;
    if (comparison.opcode != IR_COMPARE)
        return make_select(simplifier,
                           make_compare_immediate(simplifier, IF_NOT_EQUAL, condition, 0), if_true,
                           if_false);
    if (is_equality(comparison.condition) &&
        ((left_of(&comparison) == if_true && right_of(&comparison) == if_false) ||
         (right_of(&comparison) == if_true && left_of(&comparison) == if_false)))
        return comparison.condition == IF_EQUAL ? if_false : if_true;
    if (choice.type == IR_I32 && opcode_of(simplifier, if_true) == IR_COMPARE &&
        is_number(simplifier, if_false, 0))
        return make_binary(simplifier, IR_AND, condition, if_true);
    if (choice.type == IR_I32 && opcode_of(simplifier, if_false) == IR_COMPARE &&
        is_number(simplifier, if_true, 1))
        return make_binary(simplifier, IR_OR, condition, if_false);
    return choose_by_arithmetic(simplifier, condition, if_true, if_false);
}
