// Prints the bits that each decimal operation gives for random operands: decimal SEED COUNT.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void __dfp_set_round(int mode);

static uint64_t state;

static uint32_t below(uint32_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)(state >> 32) % limit;
}

static void random_bytes(void *at, size_t size) {
    for (unsigned char *byte = at; size--;)
        *byte++ = below(256);
}

static void multiply_and_add(uint32_t *words, uint32_t factor, uint64_t carry) {
    for (int i = 0; i < 4; i++, carry >>= 32)
        words[i] = carry += (uint64_t)words[i] * factor;
}

// Runs of 0s and 9s, and a 5 before them, make exact results, carries and ties. The exponent is
// near zero, near an end of the range, or anywhere. Some values are any bits at all.
static void random_decimal(void *at, size_t size) {
    int precision = size == 4 ? 7 : size == 8 ? 16 : 34, bias = size == 4 ? 101 : size == 8 ? 398 : 6176;
    int exponent_bits = size == 4 ? 8 : size == 8 ? 10 : 14, exponents = 3 << (exponent_bits - 2);
    uint32_t words[4] = {0}, *top = &words[size / 4 - 1];
    for (int left = below(2) ? precision : (int)below(precision + 1), digit = 1, change = 1 + below(12); left--;) {
        if (!below(change))
            digit = below(2) ? "\0\0\5\11"[below(4)] : (int)below(10);
        multiply_and_add(words, 10, digit);
    }
    int near = below(2 * precision + 4), place = below(8);
    uint32_t biased = place == 0 ? near : place == 1 ? exponents - 1 - near : place == 2 ? (int)below(exponents) : bias + 4 - near;
    int stored = 31 - exponent_bits;
    *top = *top >> stored ? 3u << 29 | biased << (stored - 2) | (*top & 0x1fffff) : *top | biased << stored;
    if (!below(16))
        random_bytes(words, size);
    if (!below(32))
        *top |= 0x78000000;
    *top ^= below(2) << 31;
    memcpy(at, words, size);
}

static uint64_t random_integer(void) {
    uint64_t value;
    random_bytes(&value, sizeof value);
    value = value >> below(64) << (below(4) ? 0 : below(64));
    return below(2) ? value : -value;
}

static _Float128 random_binary(void) {
    _Float128 value = (int64_t)random_integer();
    if (!below(4))
        random_bytes(&value, sizeof value);
    for (int i = below(2) ? 0 : below(2) ? below(8) : below(1100); i; i--)
        value /= 2;
    return below(8) ? value : value * value * 1e280;
}

static void show_bytes(const char *what, const void *at, size_t size) {
    printf(" %s ", what);
    while (size--)
        printf("%02x", ((const unsigned char *)at)[size]);
}

#define EXACTLY(expression) do { \
        __typeof__(expression) shown = expression; \
        show_bytes(#expression, &shown, _Generic(shown, long double: 10, default: sizeof shown)); \
    } while (0)

// libgcc has ways of its own with a payload that changes format, as _Decimal32 does to be computed.
#define SHOW(expression) do { \
        __typeof__(expression) value = expression; \
        if (value != value) \
            printf(" %s nan", #expression); \
        else \
            EXACTLY(expression); \
    } while (0)

// Three more things are left out. libgcc converts to a binary type in the decimal rounding mode,
// where C23 asks for the binary one; there it misreads a zero that has too many digits; and it
// makes a NaN of the least int.
#define TRY(Type, SHOW_RESULT) do { \
        Type a, b; \
        random_decimal(&a, sizeof a), random_decimal(&b, sizeof b); \
        if (!below(8)) \
            b = below(2) ? a : -a; \
        EXACTLY(a); EXACTLY(b); EXACTLY(-a); \
        SHOW_RESULT(a + b); SHOW_RESULT(a - b); SHOW_RESULT(a * b); SHOW_RESULT(a / b); \
        printf(" %d%d%d%d%d%d%d%d\n", a == b, a != b, a < b, a <= b, a > b, a >= b, !a, __builtin_isunordered(a, b)); \
        EXACTLY(a); SHOW((_Decimal32)a); SHOW((_Decimal64)a); SHOW((_Decimal128)a); \
        EXACTLY((int32_t)a); EXACTLY((int64_t)a); EXACTLY((uint32_t)a); EXACTLY((uint64_t)a); \
        if (!mode && a) { \
            SHOW((float)a); SHOW((double)a); SHOW((long double)a); SHOW((_Float128)a); \
        } \
        uint64_t n = random_integer(); \
        n += (uint32_t)n == 1u << 31; \
        printf("\n"); \
        EXACTLY(n); EXACTLY((Type)n); EXACTLY((Type)(int64_t)n); EXACTLY((Type)(uint32_t)n); EXACTLY((Type)(int32_t)n); \
        _Float128 x = random_binary(); \
        volatile float f = x; volatile double d = x; volatile long double l = x; \
        printf("\n"); \
        EXACTLY(x); SHOW((Type)x); SHOW((Type)f); SHOW((Type)d); SHOW((Type)l); \
        printf("\n"); \
    } while (0)

int main(int count, char **arguments) {
    state = count > 2 ? atoi(arguments[1]) : 0;
    for (int i = count > 2 ? atoi(arguments[2]) : 0; i; i--) {
        int mode = below(2) ? 0 : below(5);
        __dfp_set_round(mode);
        printf("mode %d\n", mode);
        TRY(_Decimal32, SHOW);
        TRY(_Decimal64, EXACTLY);
        TRY(_Decimal128, EXACTLY);
    }
}
