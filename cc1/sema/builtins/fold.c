// The builtins and library functions that give a constant when their arguments are constants.
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/constants/arithmetic.h"
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/unit.h"
#include "lib/floating/elementary.h"

static Bits reverse_bytes(Bits value, uint64_t size) {
    UnsignedWide rest = wide_of(value), reversed = 0;
    for (uint64_t i = 0; i < size; i++, rest >>= 8)
        reversed = reversed << 8 | (uint8_t)rest;
    return bits_of(reversed);
}

static int leading_zeros(uint64_t value, unsigned width) {
    return value ? __builtin_clzll(value) - (64 - (int)width) : (int)width;
}

#define EACH_WIDTH(name) BUILTIN_##name : case BUILTIN_##name##L : case BUILTIN_##name##LL

static bool fold_bits(BuiltinId builtin, uint64_t value, unsigned width, int64_t *result) {
    bool is_negative = (int64_t)value < 0;
    switch (builtin) {
    case EACH_WIDTH(CLZ): *result = leading_zeros(value, width); break;
    case EACH_WIDTH(CTZ): *result = value ? __builtin_ctzll(value) : (int)width; break;
    case EACH_WIDTH(FFS): *result = value ? __builtin_ctzll(value) + 1 : 0; break;
    case EACH_WIDTH(POPCOUNT): *result = __builtin_popcountll(value); break;
    case EACH_WIDTH(PARITY): *result = __builtin_popcountll(value) & 1; break;
    case EACH_WIDTH(CLRSB): *result = leading_zeros(is_negative ? ~value : value, width) - 1; break;
    case BUILTIN_ABS:
    case BUILTIN_LABS:
    case BUILTIN_LLABS: *result = is_negative ? -value : value; break;
    case BUILTIN_EXPECT:
    case BUILTIN_EXPECT_WITH_PROBABILITY: *result = value; break;
    default: return false;
    }
    return true;
}

static bool compares(ExprKind operation, const Type *type, const Bits *values) {
    Bits answer;
    fold_binary(operation, type, values[0], values[1], &answer);
    return answer.low;
}

static bool fold_floating_test(BuiltinId builtin, const Type *type, const Bits *values,
                               int64_t *result) {
    FloatingClass class = floating_classify(floating_format(type), values[0]);
    bool sign = floating_sign(floating_format(type), values[0]);
    switch (builtin) {
    case BUILTIN_ISNAN: *result = class == FLOATING_NAN; break;
    case BUILTIN_ISINF: *result = class == FLOATING_INFINITE; break;
    case BUILTIN_ISINF_SIGN: *result = class != FLOATING_INFINITE ? 0 : sign ? -1 : 1; break;
    case BUILTIN_ISFINITE: *result = floating_is_finite(floating_format(type), values[0]); break;
    case BUILTIN_ISNORMAL: *result = class == FLOATING_NORMAL; break;
    case BUILTIN_SIGNBIT: *result = sign; break;
    case BUILTIN_ISGREATER: *result = compares(EXPR_GREATER, type, values); break;
    case BUILTIN_ISGREATEREQUAL: *result = compares(EXPR_GREATER_EQUAL, type, values); break;
    case BUILTIN_ISLESS: *result = compares(EXPR_LESS, type, values); break;
    case BUILTIN_ISLESSEQUAL: *result = compares(EXPR_LESS_EQUAL, type, values); break;
    case BUILTIN_ISLESSGREATER:
        *result = compares(EXPR_LESS, type, values) || compares(EXPR_GREATER, type, values);
        break;
    case BUILTIN_ISUNORDERED:
        *result = class == FLOATING_NAN ||
                  floating_classify(floating_format(type), values[1]) == FLOATING_NAN;
        break;
    default: return false;
    }
    return true;
}

static bool fold_strings(BuiltinId builtin, Expr *const *arguments, int64_t *result) {
    if (builtin != BUILTIN_STRLEN && builtin != BUILTIN_STRCMP)
        return false;
    const char *first = constant_string(arguments[0]);
    const char *second = builtin == BUILTIN_STRCMP ? constant_string(arguments[1]) : "";
    if (!first || !second)
        return false;
    int order = strcmp(first, second);
    *result = builtin == BUILTIN_STRLEN ? (int64_t)strlen(first) : (order > 0) - (order < 0);
    return true;
}

// The function may have been declared with other types than the library's.
static bool fold_mathematics(BuiltinId builtin, Expr *const *arguments, const Bits *values,
                             const Type *type, Bits *result) {
    if (!arguments || !is_floating(type) || is_decimal(type) ||
        arguments[0]->type->kind != type->kind)
        return false;
    Text name = text_of(builtin_name(builtin) + strlen("__builtin_"));
    name.length -= type->kind != TYPE_DOUBLE; // sinf and sinl
    Bits operands[] = {values[0], values[1]};
    if (text_is(name, "ldexp") || text_is(name, "scalbn"))
        operands[1] = floating_from_integer(floating_format(type), values[1], false);
    floating_begin();
    return floating_evaluate(name, floating_format(type), operands, result) &&
           (!unit.function || may_keep_folded(type));
}

bool fold_builtin(BuiltinId builtin, Expr *const *arguments, const Bits *values, const Type *type,
                  Bits *result) {
    switch (builtin) {
    case BUILTIN_BSWAP16:
    case BUILTIN_BSWAP32:
    case BUILTIN_BSWAP64:
    case BUILTIN_BSWAP128: *result = reverse_bytes(values[0], type->size); return true;
    case BUILTIN_FABS:
    case BUILTIN_FABSF:
    case BUILTIN_FABSL:
    case BUILTIN_FABSQ:
    case BUILTIN_FABSD32:
    case BUILTIN_FABSD64:
    case BUILTIN_FABSD128:
        *result = floating_with_sign(floating_format(type), values[0], false);
        return true;
    case BUILTIN_COPYSIGN:
    case BUILTIN_COPYSIGNF:
    case BUILTIN_COPYSIGNL:
    case BUILTIN_COPYSIGNQ:
        *result = floating_with_sign(floating_format(type), values[0],
                                     floating_sign(floating_format(type), values[1]));
        return true;
    case BUILTIN_SQRT:
    case BUILTIN_SQRTF:
    case BUILTIN_SQRTL:
        floating_begin();
        *result = floating_square_root(floating_format(type), values[0]);
        return !floating_sign(floating_format(type), values[0]) && // which would set errno
               (!unit.function || may_keep_folded(type));
    case BUILTIN_FPCLASSIFY:
        *result = values[floating_classify(floating_format(arguments[FLOATING_CLASS_COUNT]->type),
                                           values[FLOATING_CLASS_COUNT])];
        return true;
    default: break;
    }
    if (builtin_family(builtin) == FAMILY_MATHEMATICS)
        return fold_mathematics(builtin, arguments, values, type, result);
    if (!is_integer(type) || !arguments)
        return false;
    const Type *first = arguments[0]->type;
    int64_t integer;
    bool is_known = is_floating(first)  ? fold_floating_test(builtin, first, values, &integer)
                    : is_integer(first) ? fold_bits(builtin, values[0].low, first->width, &integer)
                                        : fold_strings(builtin, arguments, &integer);
    if (is_known)
        *result = wrap_integer(integer, type->width, type->is_unsigned);
    return is_known;
}
