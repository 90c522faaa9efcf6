// Integers are computed in 128 bits and wrapped. Floating values are computed in the host's type
// of the same format, which is exact because mini runs on the machine that it compiles for.
#include "cc1/sema/constants/arithmetic.h"

#ifdef __clang__ // to which glibc does not declare this
__float128 strtof128(const char *text, char **end);
#endif

typedef union Floating {
    Bits bits;
    float single;
    double twice;
    long double extended;
    __float128 quadruple;
} Floating;

// Each format is a sign, an exponent and a fraction. Only long double stores the fraction's
// leading 1, in a bit between the last two.
typedef struct Format {
    uint8_t sign_bit, exponent_shift, fraction_bits;
} Format;

static Format format_of(const Type *type) {
    static const Format formats[] = {{31, 23, 23}, {63, 52, 52}, {79, 64, 63}, {127, 112, 112}};
    return formats[type->kind - TYPE_FLOAT];
}

static UnsignedWide low_bits(unsigned count) {
    return count < 128 ? ((UnsignedWide)1 << count) - 1 : ~(UnsignedWide)0;
}

Bits wrap_integer(UnsignedWide value, unsigned width, bool is_unsigned) {
    unsigned spare = 128 - width;
    value <<= spare;
    return bits_of(is_unsigned ? value >> spare : (UnsignedWide)((Wide)value >> spare));
}

bool integer_fits(Bits value, const Type *from, unsigned width, bool is_unsigned) {
    Bits wrapped = wrap_integer(wide_of(value), width, is_unsigned);
    return wide_of(wrapped) == wide_of(value) &&
           is_negative_integer(value, from) == (!is_unsigned && (int64_t)wrapped.high < 0);
}

FloatingClass classify_floating(Bits value, const Type *type) {
    Format format = format_of(type);
    UnsignedWide exponent = (wide_of(value) & low_bits(format.sign_bit)) >> format.exponent_shift;
    bool has_fraction = (wide_of(value) & low_bits(format.fraction_bits)) != 0;
    if (exponent == low_bits(format.sign_bit - format.exponent_shift))
        return has_fraction ? CLASS_NAN : CLASS_INFINITE;
    return exponent ? CLASS_NORMAL : has_fraction ? CLASS_SUBNORMAL : CLASS_ZERO;
}

bool is_zero(Bits value, const Type *type) {
    return is_floating(type) ? classify_floating(value, type) == CLASS_ZERO
                             : !(value.low | value.high);
}

bool floating_sign(Bits value, const Type *type) {
    return (wide_of(value) >> format_of(type).sign_bit) & 1;
}

Bits with_floating_sign(Bits value, const Type *type, bool is_negative) {
    unsigned sign_bit = format_of(type).sign_bit;
    return bits_of((wide_of(value) & low_bits(sign_bit)) | (UnsignedWide)is_negative << sign_bit);
}

Bits floating_infinity(const Type *type) {
    Format format = format_of(type);
    return bits_of(low_bits(format.sign_bit) & ~low_bits(format.fraction_bits));
}

Bits floating_nan(const Type *type, uint64_t payload, bool is_quiet) {
    unsigned quiet_bit = format_of(type).fraction_bits - 1;
    UnsignedWide fraction = (payload & low_bits(quiet_bit)) | (UnsignedWide)is_quiet << quiet_bit;
    if (!fraction) // which would be an infinity
        fraction = (UnsignedWide)1 << (quiet_bit - 1);
    return bits_of(wide_of(floating_infinity(type)) | fraction);
}

// Drops whatever lies in the union beyond the value.
static Bits bits_of_floating(Floating value, const Type *type) {
    return bits_of(wide_of(value.bits) & low_bits(format_of(type).sign_bit + 1));
}

// Does STEP with the union's member for this floating type.
#define IN_FORMAT_OF(type, STEP)                                                                   \
    switch ((type)->kind) {                                                                        \
    case TYPE_FLOAT: STEP(single); break;                                                          \
    case TYPE_DOUBLE: STEP(twice); break;                                                          \
    case TYPE_LONG_DOUBLE: STEP(extended); break;                                                  \
    default: STEP(quadruple); break;                                                               \
    }

// Every value of the other formats is also one of binary128.
static __float128 widen(Bits bits, const Type *type) {
    Floating value = {bits};
#define WIDEN(member) value.quadruple = value.member
    IN_FORMAT_OF(type, WIDEN)
    return value.quadruple;
}

Bits parse_floating(const char *text, const Type *type, char **end) {
    Floating value = {0};
    switch (type->kind) {
    case TYPE_FLOAT: value.single = strtof(text, end); break;
    case TYPE_DOUBLE: value.twice = strtod(text, end); break;
    case TYPE_LONG_DOUBLE: value.extended = strtold(text, end); break;
    default: value.quadruple = strtof128(text, end); break;
    }
    return bits_of_floating(value, type);
}

static bool is_finite(Bits value, const Type *type) {
    return classify_floating(value, type) > CLASS_INFINITE;
}

static Outcome fold_floating(ExprKind operation, const Type *type, Bits left, Bits right,
                             Bits *result) {
    Floating a = {left}, b = {right}, value = {0};
#define COMPUTE(member)                                                                            \
    value.member = operation == EXPR_ADD        ? a.member + b.member                              \
                   : operation == EXPR_SUBTRACT ? a.member - b.member                              \
                   : operation == EXPR_MULTIPLY ? a.member * b.member                              \
                                                : a.member / b.member
    IN_FORMAT_OF(type, COMPUTE)
    *result = bits_of_floating(value, type);
    // The processor makes a negative NaN of 0.0 / 0.0, where gcc's constant is positive.
    if (classify_floating(*result, type) == CLASS_NAN &&
        classify_floating(left, type) != CLASS_NAN && classify_floating(right, type) != CLASS_NAN)
        *result = floating_nan(type, 0, true);
    return is_finite(*result, type) ? OUTCOME_EXACT : OUTCOME_OVERFLOW;
}

static bool fold_comparison(ExprKind operation, const Type *type, Bits left, Bits right) {
    bool is_less, is_equal, is_greater;
    if (is_floating(type)) {
        __float128 a = widen(left, type), b = widen(right, type);
        is_less = a < b;
        is_equal = a == b;
        is_greater = a > b;
    } else {
        UnsignedWide a = wide_of(left), b = wide_of(right);
        is_less = type->is_unsigned ? a < b : (Wide)a < (Wide)b;
        is_equal = a == b;
        is_greater = !is_less && !is_equal;
    }
    switch (operation) {
    case EXPR_EQUAL: return is_equal;
    case EXPR_NOT_EQUAL: return !is_equal;
    case EXPR_LESS: return is_less;
    case EXPR_GREATER: return is_greater;
    case EXPR_LESS_EQUAL: return is_less || is_equal;
    default: return is_greater || is_equal;
    }
}

// Only magnitudes are divided, since the host would trap on the least integer over -1.
static UnsignedWide divide(ExprKind operation, const Type *type, Bits left, Bits right) {
    bool left_is_negative = is_negative_integer(left, type);
    bool right_is_negative = is_negative_integer(right, type);
    UnsignedWide a = left_is_negative ? -wide_of(left) : wide_of(left);
    UnsignedWide b = right_is_negative ? -wide_of(right) : wide_of(right);
    if (operation == EXPR_REMAINDER)
        return left_is_negative ? -(a % b) : a % b;
    return left_is_negative != right_is_negative ? -(a / b) : a / b;
}

static Outcome fold_integer(ExprKind operation, const Type *type, Bits left, Bits right,
                            Bits *result) {
    UnsignedWide a = wide_of(left), b = wide_of(right), value;
    bool may_overflow = operation <= EXPR_REMAINDER;
    switch (operation) {
    case EXPR_ADD: value = a + b; break;
    case EXPR_SUBTRACT: value = a - b; break;
    case EXPR_MULTIPLY: value = a * b; break;
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        if (!b)
            return OUTCOME_UNDEFINED;
        value = divide(operation, type, left, right);
        break;
    case EXPR_AND: value = a & b; break;
    case EXPR_OR: value = a | b; break;
    case EXPR_XOR: value = a ^ b; break;
    default: // a shift, which goes on past the width as gcc's folding does
        if ((Wide)b < 0)
            return OUTCOME_UNDEFINED;
        if (operation == EXPR_SHIFT_LEFT)
            value = b < 128 ? a << b : 0;
        else if (type->is_unsigned)
            value = b < 128 ? a >> b : 0;
        else
            value = (Wide)a >> MIN(b, 127);
    }
    *result = wrap_integer(value, type->width, type->is_unsigned);
    bool overflows = may_overflow && !type->is_unsigned && wide_of(*result) != value;
    return overflows ? OUTCOME_OVERFLOW : OUTCOME_EXACT;
}

Outcome fold_binary(ExprKind operation, const Type *type, Bits left, Bits right, Bits *result) {
    if (operation >= EXPR_EQUAL) {
        *result = (Bits){fold_comparison(operation, type, left, right), 0};
        return OUTCOME_EXACT;
    }
    return is_floating(type) ? fold_floating(operation, type, left, right, result)
                             : fold_integer(operation, type, left, right, result);
}

Outcome fold_negation(const Type *type, Bits value, Bits *result) {
    if (!is_floating(type))
        return fold_integer(EXPR_SUBTRACT, type, (Bits){0}, value, result);
    *result = with_floating_sign(value, type, !floating_sign(value, type));
    return OUTCOME_EXACT;
}

// A value out of range becomes the nearest one in range, and a NaN becomes 0, as in gcc.
static Outcome floating_to_integer(Bits value, const Type *from, const Type *to, Bits *result) {
    __float128 real = widen(value, from), magnitude = real < 0 ? -real : real;
    UnsignedWide largest = low_bits(to->width - !to->is_unsigned);
    UnsignedWide limit = real >= 0 ? largest : to->is_unsigned ? 0 : largest + 1;
    if (classify_floating(value, from) == CLASS_NAN) {
        *result = (Bits){0};
        return OUTCOME_OVERFLOW;
    }
    bool fits = magnitude < 0x1p128 && (UnsignedWide)magnitude <= limit;
    UnsignedWide whole = fits ? (UnsignedWide)magnitude : limit;
    *result = bits_of(real < 0 ? -whole : whole);
    return fits ? OUTCOME_EXACT : OUTCOME_OVERFLOW;
}

static Bits to_floating(Bits value, const Type *from, const Type *to) {
    Floating result = {0};
    if (from->kind == to->kind)
        return value;
    if (is_floating(from)) {
#define FROM_FLOATING(member) result.member = widen(value, from)
        IN_FORMAT_OF(to, FROM_FLOATING)
    } else if (from->is_unsigned) {
#define FROM_UNSIGNED(member) result.member = wide_of(value)
        IN_FORMAT_OF(to, FROM_UNSIGNED)
    } else {
#define FROM_SIGNED(member) result.member = (Wide)wide_of(value)
        IN_FORMAT_OF(to, FROM_SIGNED)
    }
    return bits_of_floating(result, to);
}

Outcome fold_conversion(Bits value, const Type *from, const Type *to, Bits *result) {
    if (to->kind == TYPE_BOOL)
        *result = (Bits){!is_zero(value, from), 0};
    else if (is_floating(to))
        *result = to_floating(value, from, to);
    else if (is_floating(from))
        return floating_to_integer(value, from, to, result);
    else if (is_pointer(from)) // gcc extends a pointer's sign
        *result = wrap_integer((int64_t)value.low, to->width, to->is_unsigned);
    else
        *result = wrap_integer(wide_of(value), to->width, to->is_unsigned);
    return OUTCOME_EXACT;
}

static void put_magnitude(Buffer *buffer, UnsignedWide value) {
    if (value >= 10)
        put_magnitude(buffer, value / 10);
    put_char(buffer, '0' + (int)(value % 10));
}

void put_number(Buffer *buffer, Bits value, const Type *type) {
    if (is_floating(type)) {
        put_format(buffer, "%Lg", (long double)widen(value, type));
    } else if (is_negative_integer(value, type)) {
        put_char(buffer, '-');
        put_magnitude(buffer, -wide_of(value));
    } else {
        put_magnitude(buffer, wide_of(value));
    }
}
