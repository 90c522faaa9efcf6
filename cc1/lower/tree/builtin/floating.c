// The builtins that look at a floating value's class and sign. None of them raises an exception.
#include "cc1/lower/tree/builtin/builtin.h"

#define TOP_BIT ((uint64_t)1 << 63)

// In the order of FloatingFormat.
static const struct Format {
    Bits least_normal, infinity;
    unsigned sign_byte; // whose top bit is the sign
} formats[] = {
    {{0x0400, 0}, {0x7c00, 0}, 1},
    {{0x00800000, 0}, {0x7f800000, 0}, 3},
    {{0x0010000000000000, 0}, {0x7ff0000000000000, 0}, 7},
    {{TOP_BIT, 0x0001}, {TOP_BIT, 0x7fff}, 9},
    {{0, 0x0001000000000000}, {0, 0x7fff000000000000}, 15},
    {{0x03000001, 0}, {0x78000000, 0}, 3},
    {{0x01e0000000000001, 0}, {0x7800000000000000, 0}, 7},
    {{1, 0x0042000000000000}, {0, 0x7800000000000000}, 15},
};

enum { SIGN_IN_BYTE = 0x80 };

static const struct Format *format_of(const Type *type) {
    return &formats[floating_format(type)];
}

// 1 or 0.
static Value sign_of(Lowering *lower, Rvalue value) {
    IrBuilder *ir = &lower->ir;
    if (value.type->size <= 8)
        return build_compare_immediate(ir, IF_LESS, bits_of(lower, value), 0);
    Value byte = build_offset(ir, rvalue_address(lower, value), format_of(value.type)->sign_byte);
    return build_compare_immediate(ir, IF_LESS, build_load(ir, IR_I8, byte, 0), 0);
}

Rvalue floating_absolute(Lowering *lower, Rvalue value) {
    if (is_held_as_integer(value.type))
        return keep_low_bits(lower, value, 8 * value.type->size - 1, true);
    if (!is_computed_by_calls(value.type))
        return scalar(value.type, build_unary(&lower->ir, IR_ABSOLUTE, value.value));
    Rvalue mask = constant_rvalue(lower, value.type, (Bits){UINT64_MAX, ~TOP_BIT});
    return scalar(value.type, BUILD(&lower->ir, IR_AND, IR_F128, value.value, mask.value));
}

Rvalue floating_copy_sign(Lowering *lower, Rvalue magnitude, Rvalue sign) {
    IrBuilder *ir = &lower->ir;
    Type *type = magnitude.type;
    magnitude = floating_absolute(lower, magnitude);
    if (type->size <= 8) {
        uint64_t sign_bit = (uint64_t)SIGN_IN_BYTE << 8 * format_of(type)->sign_byte;
        Value bits = build_immediate(ir, IR_AND, bits_of(lower, sign), sign_bit);
        bits = build_binary(ir, IR_OR, bits, bits_of(lower, magnitude));
        return scalar(type, build_convert(ir, IR_REINTERPRET, ir_type_for(type), bits));
    }
    Value bit = build_immediate(ir, IR_MULTIPLY, sign_of(lower, sign), SIGN_IN_BYTE);
    Lvalue result = copy_to_temporary(lower, magnitude);
    Value byte = build_offset(ir, result.address, format_of(type)->sign_byte);
    store_bytes(lower, byte, build_binary(ir, IR_OR, load_bytes(lower, byte, 1, 1, 0), bit), 1, 1,
                0);
    return load_rvalue(lower, result);
}

static Value compare_magnitude(Lowering *lower, Rvalue value, Condition condition, Bits bound) {
    Rvalue magnitude = floating_absolute(lower, value);
    return compare_floating(lower, condition, magnitude, constant_rvalue(lower, value.type, bound),
                            true);
}

static Value classify(Lowering *lower, BuiltinId question, Rvalue value) {
    IrBuilder *ir = &lower->ir;
    const struct Format *format = format_of(value.type);
    switch (question) {
    case BUILTIN_ISNAN: return compare_floating(lower, IF_UNORDERED, value, value, true);
    case BUILTIN_ISINF: return compare_magnitude(lower, value, IF_EQUAL, format->infinity);
    case BUILTIN_ISFINITE: return compare_magnitude(lower, value, IF_LESS, format->infinity);
    case BUILTIN_ISNORMAL: {
        Value is_large = compare_magnitude(lower, value, IF_GREATER_EQUAL, format->least_normal);
        return build_binary(ir, IR_AND, is_large, classify(lower, BUILTIN_ISFINITE, value));
    }
    case BUILTIN_ISINF_SIGN: {
        Value is_infinite = classify(lower, BUILTIN_ISINF, value);
        Value negated = build_unary(ir, IR_NEGATE, is_infinite);
        return build_select(ir, sign_of(lower, value), negated, is_infinite);
    }
    default: return sign_of(lower, value);
    }
}

// The arguments are the answers for a NaN, an infinity, a normal number, a subnormal one and zero.
static Value lower_fpclassify(Lowering *lower, const Expr *call, Rvalue value) {
    enum { ANSWER_COUNT = 5 };
    Value tests[ANSWER_COUNT - 1];
    tests[0] = classify(lower, BUILTIN_ISNAN, value);
    tests[1] = classify(lower, BUILTIN_ISINF, value);
    tests[2] = classify(lower, BUILTIN_ISNORMAL, value);
    tests[3] = truth_of(lower, value);
    Value answer = lower_argument(lower, call, ANSWER_COUNT - 1).value;
    for (size_t i = COUNT_OF(tests); i-- > 0;)
        answer = build_select(&lower->ir, tests[i], lower_argument(lower, call, i).value, answer);
    return answer;
}

Rvalue lower_classification(Lowering *lower, const Expr *call) {
    Rvalue value = lower_argument(lower, call, call->argument_count - 1);
    if (call->builtin == BUILTIN_FPCLASSIFY)
        return scalar(call->type, lower_fpclassify(lower, call, value));
    return scalar(call->type, classify(lower, call->builtin, value));
}

// islessgreater is "less", or else "greater".
static Condition condition_tested_by(BuiltinId builtin) {
    switch (builtin) {
    case BUILTIN_ISGREATER: return IF_GREATER;
    case BUILTIN_ISGREATEREQUAL: return IF_GREATER_EQUAL;
    case BUILTIN_ISLESSEQUAL: return IF_LESS_EQUAL;
    case BUILTIN_ISUNORDERED: return IF_UNORDERED;
    default: return IF_LESS;
    }
}

Rvalue lower_quiet_comparison(Lowering *lower, const Expr *call) {
    Rvalue left = lower_argument(lower, call, 0);
    Rvalue right = lower_argument(lower, call, 1);
    Condition condition = condition_tested_by(call->builtin);
    Value result = compare_floating(lower, condition, left, right, true);
    if (call->builtin == BUILTIN_ISLESSGREATER)
        result = build_binary(&lower->ir, IR_OR, result,
                              compare_floating(lower, IF_GREATER, left, right, true));
    return scalar(call->type, result);
}

Rvalue lower_copy_sign(Lowering *lower, const Expr *call) {
    Rvalue magnitude = lower_argument(lower, call, 0);
    return floating_copy_sign(lower, magnitude, lower_argument(lower, call, 1));
}
