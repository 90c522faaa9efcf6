// What gcc's code for i386 calls to count and move bits, beyond integer/bits.c.
#include <stdint.h>

int __popcountdi2(uint64_t value);
int __clrsbdi2(int64_t value);

int __popcountsi2(uint32_t value) {
    return __popcountdi2(value);
}

int __paritysi2(uint32_t value) {
    return __popcountdi2(value) & 1;
}

int __clrsbsi2(int32_t value) {
    return __clrsbdi2(value) - 32;
}

int __clzdi2(uint64_t value) {
    return value >> 32 ? __builtin_clz(value >> 32) : 32 + __builtin_clz(value);
}

int __ctzdi2(uint64_t value) {
    return (uint32_t)value ? __builtin_ctz(value) : 32 + __builtin_ctz(value >> 32);
}

int __ffsdi2(uint64_t value) {
    return value ? 1 + __ctzdi2(value) : 0;
}
