// Prints a digest of each runtime routine's results and exceptions, in every rounding mode.
#include <fenv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint64_t state = 1, digest;

// Of any length, and often with long runs of equal bits.
static uint64_t next(void) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = state >> 61 ? state ^ state >> 29 : -(state >> 50 & 7);
    return bits >> (state >> 40 & 1 ? state >> 32 & 63 : 0);
}

static _Float128 next_quad(void) {
    uint64_t words[] = {next(), next()};
    if (next() & 4)
        words[1] = (words[1] & 0x8000ffffffffffffU) | (0x3ff0 + next() % 70) << 48;
    _Float128 value;
    memcpy(&value, words, sizeof value);
    return value == value ? value : 1;
}

static void mix(const void *bytes, size_t size) {
    for (const unsigned char *byte = bytes; size--; byte++)
        digest = digest * 1099511628211U ^ *byte;
}

#define TEST(expression)                                                                           \
    for (int i = 0; i < 4000; i++) {                                                               \
        static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};          \
        volatile uint64_t a = next(), b = next() | 1ULL << i % 64;                                 \
        volatile _Float128 x = next_quad(), y = next_quad();                                       \
        fesetround(modes[i % 4]);                                                                  \
        feclearexcept(FE_ALL_EXCEPT);                                                              \
        __typeof__(+(expression)) result = expression;                                             \
        int raised = fetestexcept(FE_ALL_EXCEPT);                                                  \
        mix(&result, sizeof result == 12 ? 10 : sizeof result);                                    \
        mix(&raised, sizeof raised);                                                               \
    }                                                                                              \
    printf("%s %llx\n", #expression, digest), digest = 0

int __popcountsi2(uint32_t), __clzdi2(uint64_t), __ctzdi2(uint64_t), __ffsdi2(uint64_t);
int __clrsbsi2(int32_t), __paritysi2(uint32_t);
long double __floatundixf(uint64_t);
uint64_t __fixunsxfdi(long double);

// libgcc raises "inexact" on the way.
static uint64_t there_and_back(uint64_t value) {
    value = __fixunsxfdi(__floatundixf(value));
    feclearexcept(FE_INEXACT);
    return value;
}

int main(void) {
    TEST(a / b);
    TEST(a % b);
    TEST((int64_t)a / (int64_t)b);
    TEST((int64_t)a % (int64_t)b);
    TEST(__popcountsi2(a) + 64 * __paritysi2(b) + 128 * __clrsbsi2(a));
    TEST(__clzdi2(b) + 64 * __ctzdi2(b) + 4096 * __ffsdi2(a));
    TEST(there_and_back(a));
    TEST(x + y);
    TEST(x - y);
    TEST(x * y);
    TEST(x / y);
    TEST(x < y);
    TEST((float)x);
    TEST((double)x);
    TEST((long double)x);
    TEST((_Float128)a);
    TEST((_Float128)(int64_t)a);
    TEST(x > -1e18 && x < 1e18 ? (int64_t)x : 0);
}
