// Removing the run-time checks that cannot fail. In
//
//     for (int i = 0; i < 10; i++)
//         squares[i] = i * i;
//
// the branch shows that i is below 10, so i + 1 cannot overflow and becomes an ordinary sum. That
// makes i a counter that is never negative, and then the index and the product are safe too. A
// check that has already been made is removed by value numbering.
#include "cc1/opt/simplify/simplifier.h"

static bool compute(Opcode opcode, int64_t left, int64_t right, int64_t *result) {
    return opcode == IR_ADD        ? !__builtin_add_overflow(left, right, result)
           : opcode == IR_SUBTRACT ? !__builtin_sub_overflow(left, right, result)
                                   : !__builtin_mul_overflow(left, right, result);
}

// The extremes of the result come from the extremes of the operands.
static bool find_result_range(Opcode opcode, IrType type, Interval left, Interval right,
                              Interval *range) {
    *range = (Interval){INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t result;
        if (!compute(opcode, corner & 1 ? left.low : left.high, corner & 2 ? right.low : right.high,
                     &result) ||
            ir_wrap(type, result) != result)
            return false;
        *range = (Interval){MIN(range->low, result), MAX(range->high, result)};
    }
    return true;
}

// What is known of the value itself, and of what it was made from.
static Interval range_of(Simplifier *simplifier, Value value, int depth) {
    enum { DEEPEST = 3 };
    Interval range = known_interval(simplifier, value), inner = range;
    Instruction made = peek(simplifier, value);
    int64_t divisor;
    if (depth == DEEPEST || range.low == range.high)
        return range;
    if (made.opcode == IR_SIGN_EXTEND) {
        inner = range_of(simplifier, operand_of(&made), depth + 1);
    } else if (made.opcode == IR_ADD || made.opcode == IR_SUBTRACT || made.opcode == IR_MULTIPLY) {
        if (!find_result_range(made.opcode, made.type,
                               range_of(simplifier, left_of(&made), depth + 1),
                               range_of(simplifier, right_of(&made), depth + 1), &inner))
            return range;
    } else if (made.opcode == IR_REMAINDER && is_constant(simplifier, right_of(&made), &divisor) &&
               divisor > 0) {
        inner = (Interval){1 - divisor, divisor - 1};
    }
    return (Interval){MAX(range.low, inner.low), MIN(range.high, inner.high)};
}

static Value simplify_checked_arithmetic(Simplifier *simplifier, Instruction checked) {
    Opcode opcode = checked.opcode == IR_CHECKED_ADD        ? IR_ADD
                    : checked.opcode == IR_CHECKED_SUBTRACT ? IR_SUBTRACT
                                                            : IR_MULTIPLY;
    Value left = left_of(&checked), right = right_of(&checked);
    Interval result;
    if (!find_result_range(opcode, checked.type, range_of(simplifier, left, 0),
                           range_of(simplifier, right, 0), &result))
        return 0;
    return make_flagged(simplifier, opcode, left, right, IR_NO_WRAP);
}

static bool never_holds(Simplifier *simplifier, Value condition) {
    Test test = test_of_truth(simplifier->function, condition);
    Verdict verdict = decide(simplifier, &test);
    if (verdict != UNDECIDED || test.right)
        return verdict == NEVER;
    Interval range = range_of(simplifier, test.left, 0);
    Test known = {.left = test.left,
                  .type = test.type,
                  .low = ir_unsigned(test.type, range.low),
                  .span = (uint64_t)range.high - range.low};
    return range.low <= range.high && follows_from(&known, &test) == NEVER;
}

// The parts of a pointer's test that it is sure to pass.
static unsigned passed_tests(Simplifier *simplifier, Value pointer) {
    int64_t offset = 0;
    Instruction base = peek(simplifier, strip_offset(simplifier->function, pointer, &offset));
    uint64_t bits = possible_bits(simplifier, pointer);
    bool is_object =
        base.opcode == IR_SLOT || (base.opcode == IR_SYMBOL && base.symbol->linkage != LINK_WEAK &&
                                   !base.symbol->is_weak_reference);
    if (is_object)
        bits = offset | MAX(1, base.opcode == IR_SLOT
                                   ? simplifier->function->slots.items[base.slot].alignment
                                   : base.symbol->alignment);
    Test is_not_null = test_of_truth(simplifier->function, pointer);
    return (((bits & -bits) - 1) & POINTER_LOW_BITS) |
           (is_object || decide(simplifier, &is_not_null) == ALWAYS ? POINTER_NOT_NULL : 0);
}

static Value simplify_pointer_check(Simplifier *simplifier, Value value) {
    enum { USUAL_TEST = POINTER_NOT_NULL | 7 };
    Instruction check = peek(simplifier, value), stronger = check;
    stronger.pointer_test |= USUAL_TEST;
    Value earlier = find_equivalent(simplifier, &stronger);
    if (earlier)
        return earlier;
    unsigned passed = passed_tests(simplifier, operand_of(&check));
    if (!(check.pointer_test & ~passed))
        return operand_of(&check);
    if (passed & POINTER_NOT_NULL && !find_equivalent(simplifier, &check))
        ir_at(simplifier->function, value)->pointer_test &= POINTER_LOW_BITS;
    return 0;
}

Value simplify_check(Simplifier *simplifier, Value value) {
    Instruction check = peek(simplifier, value);
    if (check.opcode == IR_CHECK)
        return never_holds(simplifier, condition_of(&check)) ? condition_of(&check) : 0;
    if (check.opcode == IR_CHECK_POINTER)
        return simplify_pointer_check(simplifier, value);
    return simplify_checked_arithmetic(simplifier, check);
}
