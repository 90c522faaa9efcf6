/* SSE's types and constants. */
#ifndef __MINI_XMMINTRIN_H
#define __MINI_XMMINTRIN_H

#include <mmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));

enum _mm_hint {
    _MM_HINT_NTA,
    _MM_HINT_T2,
    _MM_HINT_T1,
    _MM_HINT_T0,
    _MM_HINT_ET1 = 6,
    _MM_HINT_ET0
};
#define _mm_prefetch(address, hint) __builtin_prefetch((address), (hint) >> 2 & 1, (hint)&3)

#define _MM_SHUFFLE(e3, e2, e1, e0) ((e3) << 6 | (e2) << 4 | (e1) << 2 | (e0))

#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3)                                                  \
    do {                                                                                           \
        __m128 __low01 = _mm_unpacklo_ps(row0, row1), __low23 = _mm_unpacklo_ps(row2, row3);       \
        __m128 __high01 = _mm_unpackhi_ps(row0, row1), __high23 = _mm_unpackhi_ps(row2, row3);     \
        (row0) = _mm_movelh_ps(__low01, __low23);                                                  \
        (row1) = _mm_movehl_ps(__low23, __low01);                                                  \
        (row2) = _mm_movelh_ps(__high01, __high23);                                                \
        (row3) = _mm_movehl_ps(__high23, __high01);                                                \
    } while (0)

/* The control and status register. */

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

#define __SET_CSR_FIELD(mask, value) _mm_setcsr((_mm_getcsr() & ~(mask)) | (value))
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(value) __SET_CSR_FIELD(_MM_EXCEPT_MASK, value)
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(value) __SET_CSR_FIELD(_MM_MASK_MASK, value)
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(value) __SET_CSR_FIELD(_MM_ROUND_MASK, value)
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(value) __SET_CSR_FIELD(_MM_FLUSH_ZERO_MASK, value)

#include <emmintrin.h>

#endif
