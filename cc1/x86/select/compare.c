// Comparisons, and the three things done with one: a branch, a choice, or a 0 or 1. The flags
// last only until the next arithmetic, so each user makes the comparison again for itself.
#include "cc1/x86/select/selector.h"

static const ConditionCode integer_codes[] = {
    [IF_EQUAL] = CC_E,   [IF_NOT_EQUAL] = CC_NE,   [IF_LESS] = CC_L,  [IF_GREATER_EQUAL] = CC_GE,
    [IF_GREATER] = CC_G, [IF_LESS_EQUAL] = CC_LE,  [IF_BELOW] = CC_B, [IF_ABOVE_EQUAL] = CC_AE,
    [IF_ABOVE] = CC_A,   [IF_BELOW_EQUAL] = CC_BE,
};

// A floating comparison sets the flags like an unsigned one, and a NaN looks "below and equal".
static const Outcome floating_outcomes[] = {
    [IF_EQUAL] = {CC_E, AND_NO_PARITY},     [IF_NOT_EQUAL] = {CC_NE, OR_PARITY},
    [IF_GREATER] = {CC_A, PARITY_IGNORED},  [IF_GREATER_EQUAL] = {CC_AE, PARITY_IGNORED},
    [IF_ORDERED] = {CC_NP, PARITY_IGNORED}, [IF_UNORDERED] = {CC_P, PARITY_IGNORED},
};

// For a test of equality alone, a mask within one byte needs only that byte, and no widening.
static void test_bits(Selector *selector, const Instruction *and, bool for_equality) {
    Operand mask = use_register_or_immediate(selector, right_of(and));
    Value tested = left_of(and);
    bool narrows =
        for_equality && selector->optimizing && mask.kind == OPERAND_IMMEDIATE && mask.integer > 0;
    unsigned byte = narrows ? __builtin_ctzll(mask.integer) / 8 : 0;
    narrows = narrows && mask.integer >> 8 * byte <= UINT8_MAX;
    if (narrows && (is_private(selector, tested, IR_ZERO_EXTEND) ||
                    is_private(selector, tested, IR_SIGN_EXTEND))) {
        Value narrow = operand_of(definition(selector, tested));
        if (byte < ir_size(type_of(selector, narrow)) && is_foldable_load(selector, narrow))
            tested = narrow;
    }
    Operand bits = use_register_or_memory(selector, tested);
    if (narrows && (!byte || bits.kind == OPERAND_MEMORY)) {
        bits = displaced(bits, byte, 1);
        mask.integer >>= 8 * byte;
    }
    emit2(selector, X86_TEST, bits, mask);
}

// Sets the flags as a comparison with zero does.
static void test_value(Selector *selector, Value value, bool for_equality) {
    const Instruction *instruction = definition(selector, value);
    if (is_private(selector, value, IR_AND)) {
        test_bits(selector, instruction, for_equality);
        return;
    }
    if (for_equality && (is_private(selector, value, IR_ZERO_EXTEND) ||
                         is_private(selector, value, IR_SIGN_EXTEND)))
        value = operand_of(instruction);
    Operand operand = use_register_or_memory(selector, value);
    if (operand.kind == OPERAND_MEMORY)
        emit2(selector, X86_CMP, operand, immediate(0));
    else
        emit2(selector, X86_TEST, operand, operand);
}

// Returns what then holds if the value is not zero.
static ConditionCode test_for_zero(Selector *selector, Value value) {
    if (is_overflow(selector, value))
        return fetch_overflow(selector, value);
    if (selector->optimizing && test_one_bit(selector, value))
        return CC_B;
    test_value(selector, value, true);
    return CC_NE;
}

// Arithmetic leaves the zero and sign flags right, so a test that reads no others may not be
// needed.
static ConditionCode compare_with_zero(Selector *selector, Value value, Condition condition) {
    if (condition == IF_NOT_EQUAL || condition == IF_ABOVE)
        return test_for_zero(selector, value);
    if (condition == IF_EQUAL || condition == IF_BELOW_EQUAL)
        return backend.opposite_conditions[test_for_zero(selector, value)];
    test_value(selector, value, false);
    if (selector->optimizing && (condition == IF_LESS || condition == IF_GREATER_EQUAL))
        return condition == IF_LESS ? CC_S : CC_NS;
    return integer_codes[condition];
}

// A byte or word that is widened only to be compared with a constant can be compared as it is.
static bool compare_narrow(Selector *selector, Value wide, int64_t constant, Condition *condition) {
    bool is_signed = is_private(selector, wide, IR_SIGN_EXTEND);
    if (!is_signed && !is_private(selector, wide, IR_ZERO_EXTEND))
        return false;
    Value narrow = operand_of(definition(selector, wide));
    IrType type = type_of(selector, narrow);
    int64_t limit = (int64_t)1 << (8 * ir_size(type) - is_signed);
    // A 16-bit immediate is slow to decode.
    if (constant < (is_signed ? -limit : 0) || constant >= limit ||
        (type == IR_I16 && !fits_int8(constant)))
        return false;
    if (!is_signed)
        *condition = without_sign(*condition);
    emit2(selector, X86_CMP, use_register_or_memory(selector, narrow),
          immediate(ir_wrap(type, constant)));
    return true;
}

static Outcome compare_integers(Selector *selector, Value left, Value right, Condition condition) {
    if (is_immediate(selector, left) && !is_immediate(selector, right))
        return compare_integers(selector, right, left, swapped_condition(condition));
    int64_t constant = definition(selector, right)->integer;
    if (!is_immediate(selector, right)) {
        bool left_in_memory = !is_foldable_load(selector, right);
        Operand first =
            left_in_memory ? use_register_or_memory(selector, left) : use_register(selector, left);
        emit2(selector, X86_CMP, first, use_register_or_memory(selector, right));
    } else if (constant == 0) {
        return (Outcome){compare_with_zero(selector, left, condition), PARITY_IGNORED};
    } else if (!compare_narrow(selector, left, constant, &condition)) {
        emit2(selector, X86_CMP, use_register_or_memory(selector, left), immediate(constant));
    }
    return (Outcome){integer_codes[condition], PARITY_IGNORED};
}

static Outcome compare_floating(Selector *selector, const Instruction *comparison) {
    Condition condition = comparison->condition;
    bool swaps = condition == IF_LESS || condition == IF_LESS_EQUAL;
    Value left = swaps ? right_of(comparison) : left_of(comparison);
    Value right = swaps ? left_of(comparison) : right_of(comparison);
    bool is_quiet = comparison->integer || is_equality(condition) || condition == IF_ORDERED ||
                    condition == IF_UNORDERED;
    if (lives_in_slot(selector, type_of(selector, left))) {
        x87_compare(selector, left, right, is_quiet);
    } else {
        Operand first = use_register(selector, left);
        emit2(selector, is_quiet ? X86_UCOMIS : X86_COMIS, first,
              use_register_or_memory(selector, right));
    }
    return floating_outcomes[swaps ? swapped_condition(condition) : condition];
}

static bool compares_integers(const Selector *selector, const Instruction *comparison) {
    return ir_is_integer(type_of(selector, left_of(comparison)));
}

static bool needs_parity(const Selector *selector, const Instruction *comparison) {
    return is_equality(comparison->condition) && !compares_integers(selector, comparison);
}

static Outcome compare(Selector *selector, const Instruction *comparison) {
    if (!compares_integers(selector, comparison))
        return compare_floating(selector, comparison);
    return compare_integers(selector, left_of(comparison), right_of(comparison),
                            comparison->condition);
}

Outcome test_condition(Selector *selector, Value value, bool allows_parity) {
    const Instruction *instruction = definition(selector, value);
    if (instruction->opcode == IR_COMPARE && instruction->block == selector->ir_block &&
        (allows_parity || !needs_parity(selector, instruction))) {
        // If it is made several times, then its operands have several users too.
        uint32_t repeats = selector->values[value].uses - 1;
        selector->values[left_of(instruction)].uses += repeats;
        selector->values[right_of(instruction)].uses += repeats;
        return compare(selector, instruction);
    }
    return (Outcome){test_for_zero(selector, value), PARITY_IGNORED};
}

static bool tests_sign(const Selector *selector, const Instruction *comparison) {
    int64_t constant;
    return comparison->opcode == IR_COMPARE &&
           !ir_is_narrow(type_of(selector, left_of(comparison))) &&
           ir_is_constant(selector->ir, right_of(comparison), &constant) && !constant &&
           is_signed_order(comparison->condition);
}

// x < 0 is the top bit of x.
static bool select_sign(Selector *selector, Value value) {
    const Instruction *comparison = definition(selector, value);
    if (comparison->condition != IF_LESS || !tests_sign(selector, comparison) ||
        type_of(selector, left_of(comparison)) != IR_I32)
        return false;
    emit2(selector, X86_SHR, start_from(selector, value, left_of(comparison)), immediate(31));
    return true;
}

// A negation tells the sign too, so `x < 0 ? -x : x` needs no test. The least number is its own
// negation, and either choice is right for it.
static bool select_magnitude(Selector *selector, Value value) {
    const Instruction *choice = definition(selector, value);
    const Instruction *test = definition(selector, condition_of(choice));
    if (!tests_sign(selector, test))
        return false;
    bool negates_if_true = test->condition == IF_LESS || test->condition == IF_LESS_EQUAL;
    Value negated = negates_if_true ? if_true_of(choice) : if_false_of(choice);
    Value plain = negates_if_true ? if_false_of(choice) : if_true_of(choice);
    if (plain != left_of(test) || !is_private(selector, negated, IR_NEGATE) ||
        operand_of(definition(selector, negated)) != plain)
        return false;
    Operand source = use_register(selector, plain), result = result_register(selector, value);
    emit_move(selector, result, source);
    emit1(selector, X86_NEG, result);
    emit2(selector, X86_CMOV, result, source)->condition = CC_S;
    return true;
}

void select_compare(Selector *selector, Value value) {
    const Instruction *comparison = definition(selector, value);
    Operand result = result_register(selector, value), low_byte = resized(result, 1);
    if (selector->optimizing && select_sign(selector, value))
        return;
    // Clearing the result first is quicker, but it then cannot share an operand's register.
    if (selector->optimizing && !needs_parity(selector, comparison) &&
        definition(selector, comparison->next)->opcode != IR_RETURN) {
        emit_move(selector, result, immediate(0));
        ConditionCode code = compare(selector, comparison).code;
        emit1(selector, X86_SET_LOW_BYTE, low_byte)->condition = code;
        return;
    }
    Outcome outcome = compare(selector, comparison);
    emit1(selector, X86_SET, low_byte)->condition = outcome.code;
    if (outcome.parity != PARITY_IGNORED) {
        Operand parity = new_register(selector, IR_I8);
        emit1(selector, X86_SET, parity)->condition = outcome.parity == OR_PARITY ? CC_P : CC_NP;
        emit2(selector, outcome.parity == OR_PARITY ? X86_OR : X86_AND, low_byte, parity);
    }
    emit2(selector, X86_MOVZX, result, low_byte);
}

// Without cmov: if_false ^ ((if_false ^ if_true) & -truth).
static void choose_by_mask(Selector *selector, Value value) {
    const Instruction *choice = definition(selector, value);
    Operand if_true = use_register_or_immediate(selector, if_true_of(choice));
    Operand if_false = use_register_or_immediate(selector, if_false_of(choice));
    Operand mask = new_word(selector), result = result_register(selector, value);
    ConditionCode code = test_condition(selector, condition_of(choice), false).code;
    emit1(selector, X86_SET, resized(mask, 1))->condition = code;
    emit2(selector, X86_MOVZX, mask, resized(mask, 1));
    emit1(selector, X86_NEG, mask);
    emit_move(selector, result, if_true);
    emit2(selector, X86_XOR, result, if_false);
    emit2(selector, X86_AND, result, mask);
    emit2(selector, X86_XOR, result, if_false);
}

void select_choice(Selector *selector, Value value) {
    if (is_i386() && !may_use(selector, FEATURE_CMOV)) {
        choose_by_mask(selector, value);
        return;
    }
    const Instruction *choice = definition(selector, value);
    if (selector->optimizing && select_magnitude(selector, value))
        return;
    Value kept = if_false_of(choice), moved = if_true_of(choice);
    order_operands(selector, &kept, &moved);
    // The condition may read what `kept` holds, so that is copied and not computed in place.
    Operand source = use_register(selector, moved), result = result_register(selector, value);
    Operand start = use_register(selector, kept);
    ConditionCode code = test_condition(selector, condition_of(choice), false).code;
    emit_move(selector, result, start);
    emit2(selector, X86_CMOV, result, source)->condition =
        kept == if_false_of(choice) ? code : backend.opposite_conditions[code];
}

void select_branch(Selector *selector, Value value) {
    Outcome outcome = test_condition(selector, condition_of(definition(selector, value)), true);
    if (outcome.parity != PARITY_IGNORED)
        emit_jump_if(selector, CC_P, successor(selector, outcome.parity == AND_NO_PARITY));
    emit_jump_if(selector, outcome.code, successor(selector, 0));
    emit_jump(selector, successor(selector, 1));
}
