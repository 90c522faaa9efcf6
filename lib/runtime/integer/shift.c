// Shifts of 128-bit integers, by a count from 0 to 127.
#include "lib/runtime/runtime.h"

Int128 __ashlti3(Int128 value, int count) {
    uint64_t high = high_half(value), low = low_half(value);
    if (count >= 64)
        return join_halves(low << (count - 64), 0);
    return count ? (Int128)join_halves(high << count | low >> (64 - count), low << count) : value;
}

Int128 __lshrti3(Int128 value, int count) {
    uint64_t high = high_half(value), low = low_half(value);
    if (count >= 64)
        return join_halves(0, high >> (count - 64));
    return count ? (Int128)join_halves(high >> count, low >> count | high << (64 - count)) : value;
}

// Inverting before and after turns the zeros that are shifted in into ones.
Int128 __ashrti3(Int128 value, int count) {
    return (int64_t)high_half(value) < 0 ? ~__lshrti3(~value, count) : __lshrti3(value, count);
}
