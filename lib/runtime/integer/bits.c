// Counting bits, for which the first x86-64 processors had no instruction.
#include "lib/runtime/runtime.h"

// Sums neighbouring bits, then pairs, then nibbles. The product adds up the bytes in its top one.
int __popcountdi2(uint64_t value) {
    value -= value >> 1 & 0x5555555555555555U;
    value = (value & 0x3333333333333333U) + (value >> 2 & 0x3333333333333333U);
    value = (value + (value >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return value * 0x0101010101010101U >> 56;
}

int __popcountti2(Unsigned128 value) {
    return __popcountdi2(high_half(value)) + __popcountdi2(low_half(value));
}

int __paritydi2(uint64_t value) {
    return __popcountdi2(value) & 1;
}

// How many bits after the sign bit are copies of it.
int __clrsbdi2(int64_t value) {
    uint64_t positive = value < 0 ? ~value : value;
    return __builtin_clzll(positive << 1 | 1);
}
