// Intervals are of signed numbers. An unsigned operation is followed only where its operands are
// not negative, and so mean the same either way.
#include "cc1/opt/analysis/intervals.h"

#include "cc1/ir/fold.h"

// ---- Operations

static Interval if_it_fits(IrType type, Interval interval) {
    return lies_within(interval, all_numbers(type)) ? interval : all_numbers(type);
}

// The ends have been computed in 64 bits, and are the extremes if they overflowed there.
static Interval settle(IrType type, Interval ends, bool has_overflowed, bool is_exact) {
    Interval kept = intersection(ends, all_numbers(type));
    if (is_exact && !is_empty_interval(kept))
        return kept;
    return has_overflowed ? all_numbers(type) : if_it_fits(type, ends);
}

Interval interval_of_sum(IrType type, Interval left, Interval right, bool is_exact) {
    int64_t low, high;
    bool is_too_low = __builtin_add_overflow(left.low, right.low, &low);
    bool is_too_high = __builtin_add_overflow(left.high, right.high, &high);
    return settle(type, (Interval){is_too_low ? INT64_MIN : low, is_too_high ? INT64_MAX : high},
                  is_too_low || is_too_high, is_exact);
}

static Interval difference(IrType type, Interval left, Interval right, bool is_exact) {
    if (right.low == INT64_MIN)
        return all_numbers(type);
    return interval_of_sum(type, left, (Interval){-right.high, -right.low}, is_exact);
}

static Interval product(IrType type, Interval left, Interval right, bool is_exact) {
    Interval ends = NO_NUMBERS;
    bool has_overflowed = false;
    for (int corner = 0; corner < 4; corner++) {
        int64_t a = corner & 1 ? left.high : left.low, b = corner & 2 ? right.high : right.low, end;
        if (__builtin_mul_overflow(a, b, &end)) {
            end = (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
            has_overflowed = true;
        }
        ends = hull(ends, (Interval){end, end});
    }
    return settle(type, ends, has_overflowed, is_exact);
}

static Interval quotient(Interval left, Interval right) {
    return (Interval){MIN(left.low / right.low, left.low / right.high),
                      MAX(left.high / right.low, left.high / right.high)};
}

// A division by zero has no result.
static Interval divided(const Instruction *division, Interval left, Interval right) {
    if (right.low < 0 || !right.high)
        return all_numbers(division->type);
    right.low = MAX(right.low, 1);
    switch (division->opcode) {
    case IR_DIVIDE: return quotient(left, right);
    case IR_DIVIDE_UNSIGNED:
        return left.low >= 0 ? quotient(left, right)
               : right.low > 1
                   ? (Interval){0, (int64_t)(ir_unsigned(division->type, -1) / right.low)}
                   : all_numbers(division->type);
    case IR_REMAINDER:
        return intersection((Interval){MIN(left.low, 0), MAX(left.high, 0)},
                            (Interval){1 - right.high, right.high - 1});
    default: return (Interval){0, MIN(left.low >= 0 ? left.high : INT64_MAX, right.high - 1)};
    }
}

static Interval shifted(const Instruction *shift, Interval left, Interval count) {
    IrType type = shift->type;
    int width = 8 * (int)ir_size(type);
    if (!lies_within(count, (Interval){0, width - 1}))
        count = (Interval){0, width - 1};
    if (shift->opcode == IR_SHIFT_LEFT)
        return count.high == 63
                   ? all_numbers(type)
                   : product(type, left,
                             (Interval){(int64_t)1 << count.low, (int64_t)1 << count.high}, false);
    if (shift->opcode == IR_SHIFT_RIGHT || left.low >= 0)
        return (Interval){MIN(left.low >> count.low, left.low >> count.high),
                          MAX(left.high >> count.low, left.high >> count.high)};
    return count.low ? (Interval){0, (int64_t)(ir_unsigned(type, -1) >> count.low)}
                     : all_numbers(type);
}

static Interval bitwise(const Instruction *operation, Interval left, Interval right) {
    if (operation->opcode == IR_AND && (left.low >= 0 || right.low >= 0))
        return (Interval){
            0, MIN(left.low >= 0 ? left.high : INT64_MAX, right.low >= 0 ? right.high : INT64_MAX)};
    // Above the highest bit that differs from a sign, all are signs.
    Interval both = hull(left, right);
    int64_t greatest = MAX(both.high, ~both.low);
    int64_t ones = greatest > 0 ? (int64_t)(UINT64_MAX >> __builtin_clzll(greatest)) : 0;
    if (both.low < 0)
        return (Interval){~ones, ones};
    return (Interval){operation->opcode == IR_OR ? MAX(left.low, right.low) : 0, ones};
}

Interval interval_of_operation(const IrFunction *function, const Instruction *operation,
                               Interval left, Interval right) {
    IrType type = operation->type;
    bool is_exact = operation->flags & IR_NO_WRAP;
    switch (operation->opcode) {
    case IR_ADD: return interval_of_sum(type, left, right, is_exact);
    case IR_SUBTRACT: return difference(type, left, right, is_exact);
    case IR_NEGATE: return difference(type, (Interval){0, 0}, left, false);
    case IR_NOT: return (Interval){~left.high, ~left.low};
    case IR_MULTIPLY: return product(type, left, right, is_exact);
    case IR_DIVIDE:
    case IR_DIVIDE_UNSIGNED:
    case IR_REMAINDER:
    case IR_REMAINDER_UNSIGNED: return divided(operation, left, right);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: return shifted(operation, left, right);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return bitwise(operation, left, right);
    case IR_COUNT_ONES: return (Interval){0, 8 * (int64_t)ir_size(type)};
    case IR_ZERO_EXTEND:
        return left.low >= 0 ? left
                             : (Interval){0, (int64_t)ir_unsigned(
                                                 ir_type_of(function, operand_of(operation)), -1)};
    case IR_COPY:
    case IR_SIGN_EXTEND:
    case IR_TRUNCATE: return if_it_fits(type, left);
    default: return all_numbers(type);
    }
}

// ---- Comparisons

static Interval at_most(Interval interval, int64_t limit, bool is_strict) {
    return is_strict && limit == INT64_MIN
               ? NO_NUMBERS
               : intersection(interval, (Interval){INT64_MIN, limit - is_strict});
}

static Interval at_least(Interval interval, int64_t limit, bool is_strict) {
    return is_strict && limit == INT64_MAX
               ? NO_NUMBERS
               : intersection(interval, (Interval){limit + is_strict, INT64_MAX});
}

// Without their signs, the negative numbers lie above all the others.
Interval constrain(Interval left, Condition condition, Interval right) {
    switch (condition) {
    case IF_EQUAL: return intersection(left, right);
    case IF_NOT_EQUAL:
        return right.low != right.high  ? left
               : left.low == right.low  ? at_least(left, right.low, true)
               : left.high == right.low ? at_most(left, right.low, true)
                                        : left;
    case IF_LESS:
    case IF_LESS_EQUAL: return at_most(left, right.high, condition == IF_LESS);
    case IF_GREATER:
    case IF_GREATER_EQUAL: return at_least(left, right.low, condition == IF_GREATER);
    case IF_BELOW:
    case IF_BELOW_EQUAL:
        return right.low < 0 ? left
                             : at_most(at_least(left, 0, false), right.high, condition == IF_BELOW);
    case IF_ABOVE:
    case IF_ABOVE_EQUAL:
        if (right.high < 0)
            return at_least(at_most(left, -1, false), right.low, condition == IF_ABOVE);
        return left.low < 0 ? left : at_least(left, MAX(right.low, 0), condition == IF_ABOVE);
    default: return left;
    }
}
