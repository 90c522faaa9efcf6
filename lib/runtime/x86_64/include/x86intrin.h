/* The vector intrinsics, and those for the general registers. */
#ifndef __MINI_X86INTRIN_H
#define __MINI_X86INTRIN_H

#include <immintrin.h>

__INTRINSIC unsigned long long __rdtsc(void) {
    unsigned __low, __high;
    __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high));
    return (unsigned long long)__high << 32 | __low;
}
__INTRINSIC unsigned long long __rdtscp(unsigned *__processor) {
    unsigned __low, __high;
    __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__processor));
    return (unsigned long long)__high << 32 | __low;
}

#define __ROTATIONS(type, left_name, right_name)                                                   \
    __INTRINSIC type left_name(type __a, int __count) {                                            \
        unsigned __mask = 8 * sizeof __a - 1;                                                      \
        return (type)(__a << (__count & __mask) | __a >> (-__count & __mask));                     \
    }                                                                                              \
    __INTRINSIC type right_name(type __a, int __count) {                                           \
        return left_name(__a, -__count);                                                           \
    }

/* clang-format off */
__ROTATIONS(unsigned char, __rolb, __rorb)
__ROTATIONS(unsigned short, __rolw, __rorw)
__ROTATIONS(unsigned, __rold, __rord)
__ROTATIONS(unsigned long long, __rolq, __rorq)
/* clang-format on */

#define _rdtsc() __rdtsc()
#define _rotwl(a, count) __rolw(a, count)
#define _rotwr(a, count) __rorw(a, count)
#define _rotl(a, count) __rold(a, count)
#define _rotr(a, count) __rord(a, count)
#define _lrotl(a, count) __rolq(a, count)
#define _lrotr(a, count) __rorq(a, count)
#define _bswap(a) ((int)__builtin_bswap32(a))
#define _bswap64(a) ((long long)__builtin_bswap64(a))
#define _bit_scan_forward(a) __builtin_ctz(a)
#define _bit_scan_reverse(a) (31 - __builtin_clz(a))
#define _popcnt32(a) __builtin_popcount(a)
#define _popcnt64(a) __builtin_popcountll(a)

#endif
