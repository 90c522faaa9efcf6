// Division of 64-bit integers, from the instruction that divides 64 bits by 32. Dividing by zero
// traps, as it does for narrower types. Kernels link this too, so it needs nothing else.
#include <stddef.h>
#include <stdint.h>

// The quotient must fit.
static uint32_t divide_once(uint32_t high, uint32_t low, uint32_t divisor) {
    __asm__ volatile("divl %2" : "+a"(low), "+d"(high) : "rm"(divisor) : "cc");
    return low;
}

static uint64_t divide_by_word(uint64_t dividend, uint32_t divisor) {
    uint32_t high = dividend >> 32;
    if (high < divisor)
        return divide_once(high, dividend, divisor);
    return (uint64_t)(high / divisor) << 32 | divide_once(high % divisor, dividend, divisor);
}

// Only the divisor's top 32 bits are used, and half the dividend so that the quotient fits. That
// guess is right or one too high, so one less than it is safe to multiply back.
static uint32_t divide_by_two_words(uint64_t dividend, uint64_t divisor) {
    int scale = __builtin_clz(divisor >> 32);
    uint32_t top = divisor << scale >> 32;
    uint32_t guess = divide_once(dividend >> 33, dividend >> 1, top) >> (31 - scale);
    guess -= guess != 0;
    return guess + (dividend - guess * divisor >= divisor);
}

// `remainder` may be NULL.
uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
    uint64_t quotient =
        divisor >> 32 ? divide_by_two_words(dividend, divisor) : divide_by_word(dividend, divisor);
    if (remainder)
        *remainder = dividend - quotient * divisor;
    return quotient;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder) {
    uint64_t left, quotient = __udivmoddi4(magnitude(dividend), magnitude(divisor), &left);
    *remainder = dividend < 0 ? -left : left;
    return (dividend < 0) != (divisor < 0) ? -quotient : quotient;
}

// These four are weak, since a kernel may bring its own of only some.
__attribute__((weak)) uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    return __udivmoddi4(dividend, divisor, NULL);
}

__attribute__((weak)) uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    uint64_t remainder;
    __udivmoddi4(dividend, divisor, &remainder);
    return remainder;
}

__attribute__((weak)) int64_t __divdi3(int64_t dividend, int64_t divisor) {
    int64_t remainder;
    return __divmoddi4(dividend, divisor, &remainder);
}

__attribute__((weak)) int64_t __moddi3(int64_t dividend, int64_t divisor) {
    int64_t remainder;
    __divmoddi4(dividend, divisor, &remainder);
    return remainder;
}
