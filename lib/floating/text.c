// Between decimal text and floating values, correctly rounded in both directions.
//
// A decimal number is an integer times a power of ten: 6.25e-1 is 625 * 10^-3. Nearly always both
// fit in 128 bits, and one multiplication or division gives the answer. Otherwise the number is
// written as a fraction of two integers as long as they need to be, and long division yields as
// many binary digits as are wanted. Writing is the same long division, in base ten.
#include "lib/floating/unpacked.h"

#include <strings.h>

enum {
    // A number halfway between two values of binary128 has fewer digits than this, so of any
    // further ones it only matters whether they are all zero.
    MOST_DIGITS = 11600,
    LARGEST_POWER = 5000, // 10 to this overflows in every format, and its inverse becomes 0
    MOST_PRECISION = 40,
};

// ---- Long integers

static bool is_less(const Natural *a, const Natural *b) {
    if (a->count != b->count)
        return a->count < b->count;
    for (int i = a->count - 1; i >= 0; i--)
        if (a->words[i] != b->words[i])
            return a->words[i] < b->words[i];
    return false;
}

static void subtract_natural(Natural *a, const Natural *b) {
    bool borrow = false;
    for (int i = 0; i < a->count; i++) {
        Unsigned128 owed = (Unsigned128)(i < b->count ? b->words[i] : 0) + borrow;
        borrow = owed > a->words[i];
        a->words[i] -= (uint64_t)owed;
    }
    trim_natural(a);
}

typedef struct Fraction {
    Natural above, below;
} Fraction;

static void scale(Fraction *fraction, unsigned base, int power) {
    multiply_by_power(power < 0 ? &fraction->below : &fraction->above, base,
                      power < 0 ? -power : power);
}

// Takes away the whole part, which is small, and moves the next digit before the point.
static unsigned take_digit(Fraction *fraction, unsigned base) {
    unsigned digit = 0;
    for (; !is_less(&fraction->above, &fraction->below); digit++)
        subtract_natural(&fraction->above, &fraction->below);
    multiply_and_add(&fraction->above, base, 0);
    return digit;
}

// ---- Reading

// The value is `count` digits from `first`, skipping a point, times 10^exponent or 2^exponent.
typedef struct Numeral {
    Kind kind;
    bool is_negative;
    unsigned base;
    const char *first; // which is not a 0; nor is the last
    int64_t count, exponent;
    int64_t zeros; // that were written after the last
    const char *end;
} Numeral;

// 16 if it is no digit.
static unsigned digit_value(char c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    unsigned letter = (c | 0x20) - 'a';
    return letter < 6 ? letter + 10 : 16;
}

static bool starts_with_digits(const char *text, unsigned base) {
    return digit_value(text[*text == '.']) < base;
}

static const char *skip_digits(const char *at, unsigned base) {
    while (digit_value(*at) < base)
        at++;
    return at;
}

static void scan_digits(Numeral *numeral) {
    const char *first = numeral->end, *point = skip_digits(first, numeral->base);
    const char *end = numeral->end = *point == '.' ? skip_digits(point + 1, numeral->base) : point;
    while (first < end && (*first == '0' || *first == '.'))
        first++;
    while (first < end && (end[-1] == '0' || end[-1] == '.'))
        numeral->zeros += *--end == '0';
    numeral->kind = first < end ? KIND_FINITE : KIND_ZERO;
    numeral->first = first;
    numeral->count = end - first - (first < point && point < end);
    numeral->exponent = (point - end + (point < end)) * (numeral->base == 16 ? 4 : 1);
}

static void scan_exponent(Numeral *numeral) {
    const char *at = numeral->end;
    if ((*at++ | 0x20) != (numeral->base == 16 ? 'p' : 'e'))
        return;
    bool is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    int64_t value = 0;
    for (; digit_value(*at) < 10; numeral->end = ++at)
        value = MIN(10 * value + digit_value(*at), INT64_MAX / 16);
    numeral->exponent += is_negative ? -value : value;
}

static Numeral scan(const char *text) {
    Numeral numeral = {.is_negative = *text == '-', .base = 10, .end = text};
    const char *at = text + (*text == '-' || *text == '+');
    if (starts_with_digits(at, 10)) {
        if (at[0] == '0' && (at[1] | 0x20) == 'x' && starts_with_digits(at + 2, 16))
            numeral.base = 16;
        numeral.end = numeral.base == 16 ? at + 2 : at;
        scan_digits(&numeral);
        scan_exponent(&numeral);
    } else if (strncasecmp(at, "inf", 3) == 0 || strncasecmp(at, "nan", 3) == 0) {
        numeral.kind = (*at | 0x20) == 'i' ? KIND_INFINITE : KIND_NAN;
        numeral.end = at + 3;
    }
    return numeral;
}

static unsigned next_digit(const char **at) {
    *at += **at == '.';
    return digit_value(*(*at)++);
}

static Unsigned128 leading_digits(const Numeral *numeral, int64_t count) {
    Unsigned128 value = 0;
    for (const char *at = numeral->first; count > 0; count--)
        value = value * numeral->base + next_digit(&at);
    return value;
}

static Number hexadecimal_value(const Numeral *numeral) {
    enum { DIGITS_THAT_FIT = 32, FAR_OUT_OF_RANGE = 4 * LARGEST_POWER };
    int64_t kept = MIN(numeral->count, DIGITS_THAT_FIT);
    int64_t exponent = numeral->exponent + 4 * (numeral->count - kept);
    return (Number){KIND_FINITE,
                    .exponent = (int)MAX(MIN(exponent, FAR_OUT_OF_RANGE), -FAR_OUT_OF_RANGE),
                    .significand = leading_digits(numeral, kept) | (kept < numeral->count)};
}

static NOINLINE Number long_decimal_value(const Numeral *numeral) {
    enum { QUOTIENT_BITS = 120 }; // more than any precision
    int kept = (int)MIN(numeral->count, MOST_DIGITS);
    int power = (int)(numeral->exponent + numeral->count - kept);
    Fraction fraction;
    set_natural(&fraction.above, 0);
    set_natural(&fraction.below, 1);
    const char *at = numeral->first;
    for (int i = 0; i < kept; i++)
        multiply_and_add(&fraction.above, 10, next_digit(&at));
    scale(&fraction, 5, power);
    int excess = bit_length(&fraction.above) - bit_length(&fraction.below);
    scale(&fraction, 2, -excess); // which leaves it between 1/2 and 2
    Unsigned128 quotient = 0;
    for (int i = 0; i < QUOTIENT_BITS; i++)
        quotient = quotient << 1 | take_digit(&fraction, 2);
    return (Number){KIND_FINITE, .exponent = power + excess - (QUOTIENT_BITS - 1),
                    .significand = quotient | (fraction.above.count || kept < numeral->count)};
}

static Number decimal_value(const Numeral *numeral) {
    int64_t power = numeral->exponent, magnitude = power + numeral->count;
    if (numeral->count <= MOST_QUICK_DIGITS && MAX(power, -power) <= MOST_QUICK_POWER)
        return scale_by_power_of_ten(leading_digits(numeral, numeral->count), (int)power);
    if (MAX(magnitude, -magnitude) > LARGEST_POWER)
        return (Number){.kind = magnitude > 0 ? KIND_INFINITE : KIND_ZERO};
    return long_decimal_value(numeral);
}

// The digits as they were written, so that 1.50 keeps its quantum.
static Decimal written_decimal(const Numeral *numeral) {
    if (numeral->kind >= KIND_INFINITE)
        return (Decimal){numeral->kind, .is_negative = numeral->is_negative};
    assert(numeral->base == 10);
    int64_t kept = MIN(numeral->count + numeral->zeros, DIGITS_IN_128_BITS);
    int64_t exponent = numeral->exponent + numeral->count - kept;
    return finite_decimal(numeral->is_negative,
                          leading_digits(numeral, kept) | (kept < numeral->count),
                          (int)MAX(MIN(exponent, FAR_EXPONENT), -FAR_EXPONENT));
}

Bits floating_parse_start(FloatingFormat format, const char *text, size_t *length) {
    Numeral numeral = scan(text);
    *length = numeral.end - text;
    if (is_decimal_format(format))
        return bits_of(pack_decimal(format, written_decimal(&numeral)));
    Number number = {.kind = numeral.kind};
    if (numeral.kind == KIND_FINITE)
        number = numeral.base == 16 ? hexadecimal_value(&numeral) : decimal_value(&numeral);
    number.is_negative = numeral.is_negative;
    return floating_pack(format, number);
}

Bits floating_parse(FloatingFormat format, const char *text) {
    size_t length;
    return floating_parse_start(format, text, &length);
}

// ---- Writing

// Fills in `count` digits, and returns the power of ten that the first stands for.
static int decimal_digits(Number number, char *digits, int count) {
    enum { LOG10_OF_2 = 30103, LOG_UNIT = 100000 };
    int power = (number.exponent + 128) * LOG10_OF_2 / LOG_UNIT + 1; // never too small
    Fraction fraction;
    set_natural(&fraction.above, number.significand);
    set_natural(&fraction.below, 1);
    scale(&fraction, 2, number.exponent);
    scale(&fraction, 10, -power);
    for (; is_less(&fraction.above, &fraction.below); power--)
        scale(&fraction, 10, 1);
    for (int i = 0; i < count; i++)
        digits[i] = (char)('0' + take_digit(&fraction, 10));
    unsigned next = take_digit(&fraction, 10);
    if (next < 5 || (next == 5 && !fraction.above.count && digits[count - 1] % 2 == 0))
        return power;
    for (int i = count - 1; i >= 0; digits[i--] = '0')
        if (digits[i]++ != '9')
            return power;
    digits[0] = '1';
    return power + 1;
}

// With the point after `whole` digits, and no needless zeros after it.
static void put_digits(Buffer *buffer, const char *digits, int count, int whole) {
    while (count > whole && digits[count - 1] == '0')
        count--;
    if (whole <= 0)
        put_char(buffer, '0');
    for (int i = MIN(whole, 0); i < count; i++) {
        if (i == whole)
            put_char(buffer, '.');
        put_char(buffer, i < 0 ? '0' : digits[i]);
    }
}

void put_floating(Buffer *buffer, FloatingFormat format, Bits value, int precision) {
    enum { LEAST_PLAIN_POWER = -4 };
    assert(precision >= 1 && precision <= MOST_PRECISION);
    Number number = floating_unpack(format, value);
    if (number.is_negative)
        put_char(buffer, '-');
    if (number.kind != KIND_FINITE) {
        put_string(buffer, number.kind == KIND_ZERO  ? "0"
                           : number.kind == KIND_NAN ? "nan"
                                                     : "inf");
        return;
    }
    char digits[MOST_PRECISION];
    int power = decimal_digits(number, digits, precision);
    bool is_plain = power >= LEAST_PLAIN_POWER && power < precision;
    put_digits(buffer, digits, precision, is_plain ? power + 1 : 1);
    if (!is_plain)
        put_format(buffer, "e%+03d", power);
}
