/* The other names of some intrinsics for the general registers, and the constants of transactions.
 */
#ifndef __MINI_X86GPRINTRIN_H
#define __MINI_X86GPRINTRIN_H

#include <mini_intrinsics.h>

#define _rdtsc() __rdtsc()
#define _rdtscp(processor) __rdtscp(processor)
#define _rdpmc(counter) __rdpmc(counter)
#define _rotwl(a, count) __rolw(a, count)
#define _rotwr(a, count) __rorw(a, count)
#define _rotl(a, count) __rold(a, count)
#define _rotr(a, count) __rord(a, count)
#ifdef __LP64__
#define _lrotl(a, count) __rolq(a, count)
#define _lrotr(a, count) __rorq(a, count)
#else
#define _lrotl(a, count) __rold(a, count)
#define _lrotr(a, count) __rord(a, count)
#endif
#define _bswap(a) __bswapd(a)
#define _bswap64(a) __bswapq(a)
#define _bit_scan_forward(a) __bsfd(a)
#define _bit_scan_reverse(a) __bsrd(a)
#define _popcnt32(a) __builtin_popcount(a)
#define _popcnt64(a) __builtin_popcountll(a)
#define __popcntd(a) __builtin_popcount(a)
#define __popcntq(a) __builtin_popcountll(a)

#define _XBEGIN_STARTED (~0u)
#define _XABORT_EXPLICIT (1 << 0)
#define _XABORT_RETRY (1 << 1)
#define _XABORT_CONFLICT (1 << 2)
#define _XABORT_CAPACITY (1 << 3)
#define _XABORT_DEBUG (1 << 4)
#define _XABORT_NESTED (1 << 5)
#define _XABORT_CODE(status) ((status) >> 24 & 0xff)
#define _XCR_XFEATURE_ENABLED_MASK 0

#endif
