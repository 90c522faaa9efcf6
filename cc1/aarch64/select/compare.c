// Comparisons and branches. A comparison leaves its answer in the flags, and each user makes it
// again for itself. The commonest tests need no flags: `cbz` branches if a register is zero, and
// `tbz` if one bit of it is.
//
// `ccmp` compares only if an earlier test came out a certain way, so `a < b && c == 5` needs no
// branch in the middle:
//
//     cmp   w0, w1
//     ccmp  w2, 5, 0, lt        if less, compare; if not, clear the flags, which means "not equal"
//     b.eq  .L2
#include "cc1/aarch64/select/selector.h"

static const uint8_t integer_codes[] = {
    [IF_EQUAL] = CC_EQ,   [IF_NOT_EQUAL] = CC_NE,   [IF_LESS] = CC_LT,  [IF_GREATER_EQUAL] = CC_GE,
    [IF_GREATER] = CC_GT, [IF_LESS_EQUAL] = CC_LE,  [IF_BELOW] = CC_LO, [IF_ABOVE_EQUAL] = CC_HS,
    [IF_ABOVE] = CC_HI,   [IF_BELOW_EQUAL] = CC_LS,
};

// The four orders must be false for a NaN.
static const uint8_t floating_codes[] = {
    [IF_EQUAL] = CC_EQ,   [IF_NOT_EQUAL] = CC_NE,  [IF_LESS] = CC_MI,    [IF_GREATER_EQUAL] = CC_GE,
    [IF_GREATER] = CC_GT, [IF_LESS_EQUAL] = CC_LS, [IF_ORDERED] = CC_VC, [IF_UNORDERED] = CC_VS,
};

// A comparison of integers, with any constant on the right. A value that is tested for itself is
// compared with zero.
typedef struct Test {
    Value left, right; // the second is 0 for a constant
    int64_t constant;
    Condition condition;
} Test;

static bool is_comparison(const Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    return instruction->opcode == IR_COMPARE && instruction->block == selector->ir_block;
}

static bool compares_integers(const Selector *selector, Value value) {
    return is_comparison(selector, value) &&
           ir_is_integer(type_of(selector, left_of(definition(selector, value))));
}

static Test test_of(const Selector *selector, Value value) {
    if (!compares_integers(selector, value))
        return (Test){value, .condition = IF_NOT_EQUAL};
    const Instruction *comparison = definition(selector, value);
    Test test = {left_of(comparison), right_of(comparison), .condition = comparison->condition};
    if (definition(selector, test.left)->opcode == IR_CONSTANT)
        test = (Test){test.right, test.left, .condition = swapped_condition(test.condition)};
    if (ir_is_constant(selector->ir, test.right, &test.constant))
        test.right = 0;
    if (!test.right && !test.constant &&
        (test.condition == IF_ABOVE || test.condition == IF_BELOW_EQUAL))
        test.condition = test.condition == IF_ABOVE ? IF_NOT_EQUAL : IF_EQUAL;
    return test;
}

static bool is_zero_test(Test test) {
    return !test.right && !test.constant && is_equality(test.condition);
}

// ---- Setting the flags

// x < 4097 is x <= 4096, which fits.
static bool bring_within_reach(int64_t *constant, Condition *condition) {
    int64_t number = *constant;
    Condition other = *condition;
    if (is_arithmetic_immediate(number))
        return true;
    if (!take_neighbour(&other, &number) || !is_arithmetic_immediate(number))
        return false;
    *constant = number;
    *condition = other;
    return true;
}

static ConditionCode compare_operands(Selector *selector, Condition condition, Operand left,
                                      Operand right) {
    if (right.kind == OPERAND_IMMEDIATE && !bring_within_reach(&right.integer, &condition)) {
        Operand number = resized(new_word(selector), left.size);
        risc_emit_move(selector, number, right);
        right = number;
    }
    if (right.kind == OPERAND_IMMEDIATE && right.integer < 0)
        emit2(selector, A64_CMN, left, immediate(-right.integer));
    else
        emit2(selector, A64_CMP, left, right);
    return integer_codes[condition];
}

// Narrow operands are widened in the way that the condition asks or, for equality, that is free.
static void use_compared(Selector *selector, Test test, Operand *left, Operand *right) {
    bool is_signed = is_equality(test.condition) ? a64_loads_with_sign(selector, test.left)
                                                 : is_signed_order(test.condition);
    IrType type = type_of(selector, test.left);
    *left = a64_use_widened(selector, test.left, is_signed);
    if (ir_is_narrow(type) && !is_signed)
        test.constant &= (1 << bits_in(type)) - 1;
    *right =
        test.right ? a64_use_widened(selector, test.right, is_signed) : immediate(test.constant);
}

// False unless it asks whether some bits of a value are all zero.
static bool test_bits(Selector *selector, Test test) {
    const Instruction *tested = definition(selector, test.left);
    int64_t mask;
    if (!is_zero_test(test) || !can_fold(selector, test.left, IR_AND))
        return false;
    Operand bits = a64_register(selector, left_of(tested));
    if (ir_is_constant(selector->ir, right_of(tested), &mask) &&
        is_logical_immediate(mask, bits.size))
        emit2(selector, A64_TST, bits, immediate(mask));
    else
        emit2(selector, A64_TST, bits,
              a64_use_shifted(selector,
                              a64_find_shifted(selector, right_of(tested), SHIFTS_OR_ROTATES)));
    return true;
}

static ConditionCode compare_integers(Selector *selector, Test test) {
    if (test_bits(selector, test))
        return integer_codes[test.condition];
    Operand left, right;
    if (!test.right || ir_is_narrow(type_of(selector, test.left))) {
        use_compared(selector, test, &left, &right);
        return compare_operands(selector, test.condition, left, right);
    }
    Shifted last = a64_find_shifted(selector, test.right, SHIFTS_OR_EXTENDS);
    Shifted first = a64_find_shifted(selector, test.left, SHIFTS_OR_EXTENDS);
    bool swaps = first.modifier && !last.modifier;
    left = a64_register(selector, swaps ? test.right : test.left);
    return compare_operands(selector, swaps ? swapped_condition(test.condition) : test.condition,
                            left, a64_use_shifted(selector, swaps ? first : last));
}

ConditionCode a64_compare_floating(Selector *selector, Value left, Value right, Condition condition,
                                   bool is_quiet) {
    Operand first = a64_register(selector, left);
    emit2(selector, is_quiet || !is_signed_order(condition) ? A64_FCMP : A64_FCMPE, first,
          risc_use_register_or_zero(selector, right));
    return floating_codes[condition];
}

// A product has overflowed if its upper half is more than an extension of the lower.
void a64_test_product(Selector *selector, Operand left, Operand right, bool is_unsigned) {
    Operand high = new_word(selector);
    if (left.size < WORD_SIZE) {
        emit3(selector, is_unsigned ? A64_UMULL : A64_SMULL, high, left, right);
        Operand low = resized(high, 4);
        low.scale = is_unsigned ? BY_UXTW : BY_SXTW;
        emit2(selector, A64_CMP, high, low);
        return;
    }
    Operand extension = immediate(0);
    emit3(selector, is_unsigned ? A64_UMULH : A64_SMULH, high, left, right);
    if (!is_unsigned) {
        extension = new_word(selector);
        emit3(selector, A64_MUL, extension, left, right);
        extension.scale = BY_ASR;
        extension.integer = 63;
    }
    emit2(selector, A64_CMP, high, extension);
}

// A subtraction sets the carry if it does *not* borrow.
ConditionCode a64_test_overflow(Selector *selector, const Instruction *operation) {
    bool adds = operation->opcode == IR_ADD_OVERFLOW;
    bool multiplies = operation->opcode == IR_MULTIPLY_OVERFLOW;
    Operand left = a64_register(selector, left_of(operation));
    int64_t number;
    Operand right = !multiplies && ir_is_constant(selector->ir, right_of(operation), &number) &&
                            number >= 0 && is_arithmetic_immediate(number)
                        ? immediate(number)
                        : a64_register(selector, right_of(operation));
    if (multiplies) {
        a64_test_product(selector, left, right, operation->is_unsigned);
        return CC_NE;
    }
    emit2(selector, adds ? A64_CMN : A64_CMP, left, right);
    return !operation->is_unsigned ? CC_VS : adds ? CC_HS : CC_LO;
}

// ---- Two tests in a row

// Flags, as N, Z, C and V from high to low, under which each condition holds.
static const uint8_t flags_for[] = {
    [CC_EQ] = 4, [CC_HS] = 2, [CC_HI] = 2, [CC_LT] = 8, [CC_LE] = 4};

static bool is_chain(const Selector *selector, Value value, int depth);

static bool is_link(const Selector *selector, Value value, int depth) {
    return selector->values[value].uses == 1 &&
           (is_comparison(selector, value) || is_chain(selector, value, depth + 1));
}

// An AND or OR of a comparison of integers with another test.
static bool is_chain(const Selector *selector, Value value, int depth) {
    enum { LONGEST_CHAIN = 4 };
    const Instruction *both = definition(selector, value);
    if ((both->opcode != IR_AND && both->opcode != IR_OR) || both->block != selector->ir_block ||
        depth > LONGEST_CHAIN || !selector->optimizing)
        return false;
    bool is_right_last = compares_integers(selector, right_of(both));
    Value last = is_right_last ? right_of(both) : left_of(both);
    return compares_integers(selector, last) && selector->values[last].uses == 1 &&
           is_link(selector, is_right_last ? left_of(both) : right_of(both), depth);
}

bool a64_is_chain(const Selector *selector, Value value) {
    return is_chain(selector, value, 0);
}

static ConditionCode test_chain(Selector *selector, const Instruction *both) {
    enum { CONSTANT_LIMIT = 32 };
    bool is_right_last = compares_integers(selector, right_of(both));
    Test last = test_of(selector, is_right_last ? right_of(both) : left_of(both));
    Operand left, right;
    use_compared(selector, last, &left, &right);
    if (right.kind == OPERAND_IMMEDIATE &&
        (right.integer <= -CONSTANT_LIMIT || right.integer >= CONSTANT_LIMIT)) {
        Operand number = resized(new_word(selector), left.size);
        risc_emit_move(selector, number, right);
        right = number;
    }
    ConditionCode first = a64_test(selector, is_right_last ? left_of(both) : right_of(both));
    ConditionCode code = integer_codes[last.condition];
    bool needs_both = both->opcode == IR_AND, is_negative = right.integer < 0;
    right.integer = llabs(right.integer);
    emit3(selector, is_negative ? A64_CCMN : A64_CCMP, left, right,
          immediate(flags_for[needs_both ? backend.opposite_conditions[code] : code]))
        ->condition = needs_both ? first : backend.opposite_conditions[first];
    return code;
}

// ---- Any value as a condition

// Whether the value is a truth that is better found in the flags than in a register.
static bool is_made_in_flags(const Selector *selector, Value value) {
    return is_comparison(selector, value) ||
           is_nearby_overflow(selector, definition(selector, value)) ||
           is_chain(selector, value, 0);
}

ConditionCode a64_test(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    if (is_nearby_overflow(selector, instruction))
        return a64_test_overflow(selector, definition(selector, producer_of(instruction)));
    if (is_chain(selector, value, 0))
        return test_chain(selector, instruction);
    if (is_comparison(selector, value) && !compares_integers(selector, value))
        return a64_compare_floating(selector, left_of(instruction), right_of(instruction),
                                    instruction->condition, instruction->integer);
    Test test = test_of(selector, value);
    if (!is_zero_test(test) || !is_made_in_flags(selector, test.left) ||
        is_comparison(selector, test.left))
        return compare_integers(selector, test);
    ConditionCode code = a64_test(selector, test.left);
    return test.condition == IF_EQUAL ? backend.opposite_conditions[code] : code;
}

void a64_select_compare(Selector *selector, Value value) {
    Test test = test_of(selector, value);
    Operand result = result_register(selector, value);
    if (selector->optimizing && test.condition == IF_LESS && !test.right && !test.constant &&
        type_of(selector, test.left) == IR_I32) { // it is the top bit
        emit3(selector, A64_LSR, result, a64_register(selector, test.left), immediate(31));
        return;
    }
    ConditionCode code = a64_test(selector, value);
    emit1(selector, A64_CSET, result)->condition = code;
}

// ---- Branches

void a64_branch_if(Selector *selector, Condition condition, Operand left, Operand right,
                   MachineBlock *target) {
    if (right.kind == OPERAND_IMMEDIATE && !right.integer && is_equality(condition)) {
        emit2(selector, MACHINE_BRANCH, to_block(target), left)->condition =
            condition == IF_EQUAL ? CC_ZERO : CC_NOT_ZERO;
        return;
    }
    ConditionCode code = compare_operands(selector, condition, left, right);
    emit1(selector, MACHINE_BRANCH, to_block(target))->condition = code;
}

// The number of the one bit of `*bits` that decides the test, or -1. The test then holds just if
// the bit is `*is_set`.
static int deciding_bit(const Selector *selector, Test test, Value *bits, bool *is_set) {
    IrType type = type_of(selector, test.left);
    int64_t mask, count;
    *bits = test.left;
    *is_set = test.condition == IF_LESS || test.condition == IF_LESS_EQUAL ||
              test.condition == IF_NOT_EQUAL;
    if (!test.right && is_signed_order(test.condition) &&
        test.constant == -(test.condition == IF_GREATER || test.condition == IF_LESS_EQUAL))
        return (int)bits_in(type) - 1;
    if (!is_zero_test(test) || !can_fold_with(selector, test.left, IR_AND, &mask) ||
        !is_power_of_two(type == IR_I64 ? (uint64_t)mask : (uint32_t)mask))
        return -1;
    int bit = __builtin_ctzll(mask);
    *bits = left_of(definition(selector, test.left));
    if ((can_fold_with(selector, *bits, IR_SHIFT_RIGHT_UNSIGNED, &count) ||
         can_fold_with(selector, *bits, IR_SHIFT_RIGHT, &count)) &&
        bit + count < bits_in(type)) {
        *bits = left_of(definition(selector, *bits));
        bit += (int)count;
    }
    return bit;
}

// False if the test needs the flags.
static bool branch_on_register(Selector *selector, Test test, MachineBlock *target) {
    Value bits;
    bool is_set;
    if (is_made_in_flags(selector, test.left))
        return false;
    int bit = selector->optimizing ? deciding_bit(selector, test, &bits, &is_set) : -1;
    if (bit >= 0) {
        emit3(selector, MACHINE_BRANCH, to_block(target), a64_register(selector, bits),
              immediate(bit))
            ->condition = is_set ? CC_BIT_SET : CC_BIT_CLEAR;
        return true;
    }
    if (!is_zero_test(test) || can_fold(selector, test.left, IR_AND))
        return false;
    Operand left, right;
    use_compared(selector, test, &left, &right);
    a64_branch_if(selector, test.condition, left, right, target);
    return true;
}

void a64_branch_on(Selector *selector, Value value, MachineBlock *target) {
    if (!branch_on_register(selector, test_of(selector, value), target)) {
        ConditionCode code = a64_test(selector, value);
        emit1(selector, MACHINE_BRANCH, to_block(target))->condition = code;
    }
}

// Each entry is its target's distance from the table, so the table needs no relocation.
void a64_jump_through_table(Selector *selector, Operand value, int64_t low, JumpTable *table,
                            MachineBlock *otherwise) {
    Operand index = risc_table_index(selector, value, low, table, otherwise);
    Operand start = new_word(selector), distance = new_word(selector), target = new_word(selector);
    emit2(selector, RISC_ADDRESS, start, at_symbol(ANCHOR_SYMBOL, table->label, 0));
    Operand entry = at_register(start.name[0], 0, 4);
    entry.name[INDEX] = index.name[0];
    entry.scale = INDEX_IS_SCALED | (value.size == WORD_SIZE ? AS_IT_IS : BY_UXTW);
    emit2(selector, RISC_LOAD_SIGNED, distance, entry);
    emit3(selector, RISC_ADD, target, start, distance);
    emit1(selector, MACHINE_INDIRECT_JUMP, target)->table = table;
}
