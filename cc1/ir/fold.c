// The compiler runs on the machine that it compiles for, so floating constants are folded with the
// host's own types. Whatever would raise an exception other than "inexact" is left for run time.
#include "cc1/ir/fold.h"

#include <math.h>

enum { X87_BYTES = 10 };

bool ir_is_floating_constant(const IrFunction *function, Value value, long double *number) {
    const Instruction *constant = ir_at(function, value);
    if (constant->opcode != IR_CONSTANT || !ir_is_floating(constant->type) ||
        constant->type == IR_F128)
        return false;
    if (constant->type == IR_F32) {
        float single;
        memcpy(&single, &constant->integer, sizeof single);
        *number = single;
    } else if (constant->type == IR_F64) {
        double twice;
        memcpy(&twice, &constant->integer, sizeof twice);
        *number = twice;
    } else {
        memcpy(number, constant->wide, sizeof *number);
    }
    return true;
}

Value ir_floating_constant(IrFunction *function, IrType type, long double number) {
    if (type == IR_F32) {
        float single = (float)number;
        return ir_constant(function, type, load32(&single));
    }
    if (type == IR_F64) {
        double twice = (double)number;
        return ir_constant(function, type, load64(&twice));
    }
    IrWide bits = {0};
    memcpy(&bits, &number, X87_BYTES);
    return ir_wide_constant(function, type, bits);
}

static bool must_round_later(const IrFunction *function, IrType result) {
    return ir_is_floating(result) && !is_allowed(function, MAY_IGNORE_ENVIRONMENT);
}

// ---- One operand

static Value fold_integer_unary(IrFunction *function, Opcode opcode, IrType type, IrType from,
                                int64_t integer) {
    uint64_t bits = ir_unsigned(from, integer);
    unsigned spare_bits = 64 - 8 * ir_size(from);
    switch (opcode) {
    case IR_NEGATE: return ir_constant(function, type, -bits);
    case IR_NOT: return ir_constant(function, type, ~bits);
    case IR_BYTE_SWAP: return ir_constant(function, type, __builtin_bswap64(bits) >> spare_bits);
    case IR_LEADING_ZEROS:
        return bits ? ir_constant(function, type, __builtin_clzll(bits) - spare_bits) : 0;
    case IR_TRAILING_ZEROS: return bits ? ir_constant(function, type, __builtin_ctzll(bits)) : 0;
    case IR_SIGN_EXTEND:
    case IR_TRUNCATE:
    case IR_REINTERPRET: return ir_constant(function, type, integer);
    case IR_ZERO_EXTEND: return ir_constant(function, type, bits);
    case IR_INTEGER_TO_FLOAT: return ir_floating_constant(function, type, integer);
    default: return 0;
    }
}

static Value fold_floating_unary(IrFunction *function, Opcode opcode, IrType type,
                                 long double number) {
    if (isnan(number)) // the host would make a signalling one quiet
        return 0;
    switch (opcode) {
    case IR_NEGATE: return ir_floating_constant(function, type, -number);
    case IR_ABSOLUTE: return ir_floating_constant(function, type, fabsl(number));
    case IR_FLOAT_TO_FLOAT: return ir_floating_constant(function, type, number);
    case IR_FLOAT_TO_INTEGER: {
        long double limit = type == IR_I32 ? 0x1p31L : 0x1p63L;
        bool fits = number >= -limit && number < limit;
        return fits ? ir_constant(function, type, (int64_t)number) : 0;
    }
    default: return 0;
    }
}

Value ir_fold_unary(IrFunction *function, Opcode opcode, IrType type, Value operand) {
    const Instruction *constant = ir_at(function, operand);
    long double number;
    if (constant->opcode != IR_CONSTANT || must_round_later(function, type))
        return 0;
    if (ir_is_integer(constant->type))
        return fold_integer_unary(function, opcode, type, constant->type, constant->integer);
    if (opcode == IR_REINTERPRET)
        return ir_constant(function, type, constant->integer);
    if (ir_is_floating_constant(function, operand, &number))
        return fold_floating_unary(function, opcode, type, number);
    return 0;
}

// ---- Two operands

static bool fold_division(Opcode opcode, IrType type, int64_t left, int64_t right,
                          uint64_t *result) {
    bool is_signed = opcode == IR_DIVIDE || opcode == IR_REMAINDER;
    int64_t least = type == IR_I32 ? INT32_MIN : INT64_MIN;
    if (right == 0 || (is_signed && right == -1 && left == least))
        return false;
    uint64_t dividend = ir_unsigned(type, left), divisor = ir_unsigned(type, right);
    switch (opcode) {
    case IR_DIVIDE: *result = left / right; break;
    case IR_REMAINDER: *result = left % right; break;
    case IR_DIVIDE_UNSIGNED: *result = dividend / divisor; break;
    default: *result = dividend % divisor; break;
    }
    return true;
}

static bool fold_integers(Opcode opcode, IrType type, int64_t left, int64_t right,
                          uint64_t *result) {
    unsigned width = 8 * ir_size(type), count = right & (width - 1), rest = -count & (width - 1);
    uint64_t a = ir_unsigned(type, left), b = ir_unsigned(type, right);
    switch (opcode) {
    case IR_ADD: *result = a + b; break;
    case IR_SUBTRACT: *result = a - b; break;
    case IR_MULTIPLY: *result = a * b; break;
    case IR_MULTIPLY_HIGH: *result = (__int128)left * right >> width; break;
    case IR_MULTIPLY_HIGH_UNSIGNED: *result = (unsigned __int128)a * b >> width; break;
    case IR_AND: *result = a & b; break;
    case IR_OR: *result = a | b; break;
    case IR_XOR: *result = a ^ b; break;
    case IR_SHIFT_LEFT: *result = a << count; break;
    case IR_SHIFT_RIGHT: *result = left >> count; break;
    case IR_SHIFT_RIGHT_UNSIGNED: *result = a >> count; break;
    case IR_ROTATE_LEFT: *result = a << count | a >> rest; break;
    case IR_ROTATE_RIGHT: *result = a >> count | a << rest; break;
    case IR_DIVIDE:
    case IR_REMAINDER:
    case IR_DIVIDE_UNSIGNED:
    case IR_REMAINDER_UNSIGNED: return fold_division(opcode, type, left, right, result);
    default: return false;
    }
    return true;
}

// Each type is computed in its own precision, since rounding twice can differ from rounding once.
#define ARITHMETIC(opcode, a, b)                                                                   \
    ((opcode) == IR_ADD        ? (a) + (b)                                                         \
     : (opcode) == IR_SUBTRACT ? (a) - (b)                                                         \
     : (opcode) == IR_MULTIPLY ? (a) * (b)                                                         \
                               : (a) / (b))

static Value fold_floating(IrFunction *function, Opcode opcode, IrType type, long double left,
                           long double right) {
    if (opcode != IR_ADD && opcode != IR_SUBTRACT && opcode != IR_MULTIPLY && opcode != IR_DIVIDE)
        return 0;
    long double result;
    if (type == IR_F32)
        result = ARITHMETIC(opcode, (float)left, (float)right);
    else if (type == IR_F64)
        result = ARITHMETIC(opcode, (double)left, (double)right);
    else
        result = ARITHMETIC(opcode, left, right);
    return isfinite(result) ? ir_floating_constant(function, type, result) : 0;
}

Value ir_fold_binary(IrFunction *function, Opcode opcode, Value left, Value right) {
    IrType type = ir_at(function, left)->type;
    int64_t a, b;
    uint64_t result;
    long double x, y;
    if (ir_is_constant(function, left, &a) && ir_is_constant(function, right, &b))
        return fold_integers(opcode, type, a, b, &result) ? ir_constant(function, type, result) : 0;
    if (ir_is_floating_constant(function, left, &x) && ir_is_floating_constant(function, right, &y))
        return must_round_later(function, type) ? 0 : fold_floating(function, opcode, type, x, y);
    return 0;
}

// ---- Comparisons

// Sign extension keeps the order of unsigned numbers too, so the width does not matter.
static bool integers_satisfy(Condition condition, int64_t left, int64_t right) {
    switch (condition) {
    case IF_EQUAL: return left == right;
    case IF_LESS: return left < right;
    case IF_GREATER: return left > right;
    case IF_BELOW: return (uint64_t)left < (uint64_t)right;
    case IF_ABOVE: return (uint64_t)left > (uint64_t)right;
    default: return !integers_satisfy(opposite_condition(condition), left, right);
    }
}

static bool floats_satisfy(Condition condition, long double left, long double right) {
    switch (condition) {
    case IF_EQUAL: return left == right;
    case IF_NOT_EQUAL: return left != right;
    case IF_LESS: return left < right;
    case IF_LESS_EQUAL: return left <= right;
    case IF_GREATER: return left > right;
    case IF_GREATER_EQUAL: return left >= right;
    case IF_ORDERED: return !isunordered(left, right);
    default: return isunordered(left, right);
    }
}

Value ir_fold_compare(IrFunction *function, Condition condition, Value left, Value right) {
    int64_t a, b;
    long double x, y;
    if (ir_is_constant(function, left, &a) && ir_is_constant(function, right, &b))
        return ir_constant(function, IR_I32, integers_satisfy(condition, a, b));
    if (ir_is_floating_constant(function, left, &x) && ir_is_floating_constant(function, right, &y))
        return ir_constant(function, IR_I32, floats_satisfy(condition, x, y));
    return 0;
}

Value ir_fold(IrFunction *function, const Instruction *instruction, Value left, Value right) {
    if (instruction->opcode == IR_COMPARE)
        return ir_fold_compare(function, instruction->condition, left, right);
    if (instruction->operand_count == 1)
        return ir_fold_unary(function, instruction->opcode, instruction->type, left);
    return ir_fold_binary(function, instruction->opcode, left, right);
}
