/* SSE intrinsics: four floats in a register. Those that need a constant are macros. */
#ifndef __MINI_XMMINTRIN_H
#define __MINI_XMMINTRIN_H

#include <mmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));

/* An instruction whose result does not depend on what its destination held. */
#define __UNARY(type, name, from, mnemonic)                                                        \
    __INTRINSIC type name(from __a) {                                                              \
        type __result;                                                                             \
        __asm__(mnemonic " {%1, %0|%0, %1}" : "=x"(__result) : "x"(__a));                          \
        return __result;                                                                           \
    }

/* One that changes only the low lane. */
#define __UNARY_LOW(name, mnemonic)                                                                \
    __INTRINSIC __m128 name(__m128 __a) {                                                          \
        __asm__(mnemonic " %0, %0" : "+x"(__a));                                                   \
        return __a;                                                                                \
    }

#define __TO_INTEGER(type, name, from, mnemonic)                                                   \
    __INTRINSIC type name(from __a) {                                                              \
        type __result;                                                                             \
        __asm__(mnemonic " {%1, %0|%0, %1}" : "=r"(__result) : "x"(__a));                          \
        return __result;                                                                           \
    }

/* There is no "greater" instruction: it is "less" with the operands exchanged. */
#define __SWAPPED(type, name, mirror)                                                              \
    __INTRINSIC type name(type __a, type __b) {                                                    \
        return mirror(__b, __a);                                                                   \
    }
#define __SWAPPED_LOW(type, name, mirror, move)                                                    \
    __INTRINSIC type name(type __a, type __b) {                                                    \
        return move(__a, mirror(__b, __a));                                                        \
    }

#define __COMPARE_LOW(type, name, operator)                                                        \
    __INTRINSIC int name(type __a, type __b) {                                                     \
        return __a[0] operator __b[0];                                                             \
    }

/* A store that goes past the caches. */
#define __STREAM(name, pointee, type, constraint, mnemonic)                                        \
    __INTRINSIC void name(pointee *__p, type __a) {                                                \
        __asm__(mnemonic " {%1, %0|%0, %1}" : "=m"(*(type *)__p) : constraint(__a));               \
    }

#define __SHUFFLE(type, mnemonic, a, b, selector)                                                  \
    (__extension__({                                                                               \
        type __shuffled;                                                                           \
        __asm__(mnemonic " {%3, %2, %0|%0, %2, %3}"                                                \
                : "=x"(__shuffled)                                                                 \
                : "0"((type)(a)), "x"((type)(b)), "i"((selector)&0xff));                           \
        __shuffled;                                                                                \
    }))

/* clang-format off */
__OPERATOR(__m128, _mm_add_ps, __v4sf, +)
__OPERATOR(__m128, _mm_sub_ps, __v4sf, -)
__OPERATOR(__m128, _mm_mul_ps, __v4sf, *)
__OPERATOR(__m128, _mm_div_ps, __v4sf, /)
__BINARY(__m128, _mm_add_ss, "addss")
__BINARY(__m128, _mm_sub_ss, "subss")
__BINARY(__m128, _mm_mul_ss, "mulss")
__BINARY(__m128, _mm_div_ss, "divss")
__BINARY(__m128, _mm_min_ss, "minss")
__BINARY(__m128, _mm_max_ss, "maxss")
__BINARY(__m128, _mm_min_ps, "minps")
__BINARY(__m128, _mm_max_ps, "maxps")
__BINARY(__m128, _mm_and_ps, "andps")
__BINARY(__m128, _mm_andnot_ps, "andnps")
__BINARY(__m128, _mm_or_ps, "orps")
__BINARY(__m128, _mm_xor_ps, "xorps")
__BINARY(__m128, _mm_unpacklo_ps, "unpcklps")
__BINARY(__m128, _mm_unpackhi_ps, "unpckhps")
__BINARY(__m128, _mm_move_ss, "movss")
__BINARY(__m128, _mm_cmpeq_ps, "cmpeqps")
__BINARY(__m128, _mm_cmpeq_ss, "cmpeqss")
__BINARY(__m128, _mm_cmplt_ps, "cmpltps")
__BINARY(__m128, _mm_cmplt_ss, "cmpltss")
__BINARY(__m128, _mm_cmple_ps, "cmpleps")
__BINARY(__m128, _mm_cmple_ss, "cmpless")
__BINARY(__m128, _mm_cmpneq_ps, "cmpneqps")
__BINARY(__m128, _mm_cmpneq_ss, "cmpneqss")
__BINARY(__m128, _mm_cmpnlt_ps, "cmpnltps")
__BINARY(__m128, _mm_cmpnlt_ss, "cmpnltss")
__BINARY(__m128, _mm_cmpnle_ps, "cmpnleps")
__BINARY(__m128, _mm_cmpnle_ss, "cmpnless")
__BINARY(__m128, _mm_cmpord_ps, "cmpordps")
__BINARY(__m128, _mm_cmpord_ss, "cmpordss")
__BINARY(__m128, _mm_cmpunord_ps, "cmpunordps")
__BINARY(__m128, _mm_cmpunord_ss, "cmpunordss")
__SWAPPED(__m128, _mm_cmpgt_ps, _mm_cmplt_ps)
__SWAPPED_LOW(__m128, _mm_cmpgt_ss, _mm_cmplt_ss, _mm_move_ss)
__SWAPPED(__m128, _mm_cmpge_ps, _mm_cmple_ps)
__SWAPPED_LOW(__m128, _mm_cmpge_ss, _mm_cmple_ss, _mm_move_ss)
__SWAPPED(__m128, _mm_cmpngt_ps, _mm_cmpnlt_ps)
__SWAPPED_LOW(__m128, _mm_cmpngt_ss, _mm_cmpnlt_ss, _mm_move_ss)
__SWAPPED(__m128, _mm_cmpnge_ps, _mm_cmpnle_ps)
__SWAPPED_LOW(__m128, _mm_cmpnge_ss, _mm_cmpnle_ss, _mm_move_ss)
__COMPARE_LOW(__m128, _mm_comieq_ss, ==)
__COMPARE_LOW(__m128, _mm_ucomieq_ss, ==)
__COMPARE_LOW(__m128, _mm_comilt_ss, <)
__COMPARE_LOW(__m128, _mm_ucomilt_ss, <)
__COMPARE_LOW(__m128, _mm_comile_ss, <=)
__COMPARE_LOW(__m128, _mm_ucomile_ss, <=)
__COMPARE_LOW(__m128, _mm_comigt_ss, >)
__COMPARE_LOW(__m128, _mm_ucomigt_ss, >)
__COMPARE_LOW(__m128, _mm_comige_ss, >=)
__COMPARE_LOW(__m128, _mm_ucomige_ss, >=)
__COMPARE_LOW(__m128, _mm_comineq_ss, !=)
__COMPARE_LOW(__m128, _mm_ucomineq_ss, !=)
__TO_INTEGER(int, _mm_cvtss_si32, __m128, "cvtss2si")
__TO_INTEGER(int, _mm_cvttss_si32, __m128, "cvttss2si")
__TO_INTEGER(long long, _mm_cvtss_si64, __m128, "cvtss2si")
__TO_INTEGER(long long, _mm_cvttss_si64, __m128, "cvttss2si")
__TO_INTEGER(int, _mm_movemask_ps, __m128, "movmskps")
__BINARY(__m128, _mm_movehl_ps, "movhlps")
__BINARY(__m128, _mm_movelh_ps, "movlhps")
__UNARY(__m128, _mm_sqrt_ps, __m128, "sqrtps")
__UNARY_LOW(_mm_sqrt_ss, "sqrtss")
__UNARY(__m128, _mm_rcp_ps, __m128, "rcpps")
__UNARY_LOW(_mm_rcp_ss, "rcpss")
__UNARY(__m128, _mm_rsqrt_ps, __m128, "rsqrtps")
__UNARY_LOW(_mm_rsqrt_ss, "rsqrtss")
__BINARY(__m64, _mm_avg_pu8, "pavgb")
__BINARY(__m64, _mm_avg_pu16, "pavgw")
__BINARY(__m64, _mm_max_pi16, "pmaxsw")
__BINARY(__m64, _mm_max_pu8, "pmaxub")
__BINARY(__m64, _mm_min_pi16, "pminsw")
__BINARY(__m64, _mm_min_pu8, "pminub")
__BINARY(__m64, _mm_mulhi_pu16, "pmulhuw")
__BINARY(__m64, _mm_sad_pu8, "psadbw")
__STREAM(_mm_stream_ps, float, __m128, "x", "movntps")
/* clang-format on */

#define _MM_SHUFFLE(e3, e2, e1, e0) ((e3) << 6 | (e2) << 4 | (e1) << 2 | (e0))
#define _mm_shuffle_ps(a, b, selector) __SHUFFLE(__m128, "shufps", a, b, selector)

#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3)                                                  \
    do {                                                                                           \
        __m128 __low01 = _mm_unpacklo_ps(row0, row1), __low23 = _mm_unpacklo_ps(row2, row3);       \
        __m128 __high01 = _mm_unpackhi_ps(row0, row1), __high23 = _mm_unpackhi_ps(row2, row3);     \
        (row0) = _mm_movelh_ps(__low01, __low23);                                                  \
        (row1) = _mm_movehl_ps(__low23, __low01);                                                  \
        (row2) = _mm_movelh_ps(__high01, __high23);                                                \
        (row3) = _mm_movehl_ps(__high23, __high01);                                                \
    } while (0)

/* Making vectors, and moving them to and from memory. */

__INTRINSIC __m128 _mm_set_ps(float __e3, float __e2, float __e1, float __e0) {
    return __extension__(__m128){__e0, __e1, __e2, __e3};
}
__INTRINSIC __m128 _mm_setr_ps(float __e0, float __e1, float __e2, float __e3) {
    return __extension__(__m128){__e0, __e1, __e2, __e3};
}
__INTRINSIC __m128 _mm_set1_ps(float __e) {
    return __extension__(__m128){__e, __e, __e, __e};
}
__INTRINSIC __m128 _mm_set_ss(float __e) {
    return __extension__(__m128){__e, 0, 0, 0};
}
__INTRINSIC __m128 _mm_setzero_ps(void) {
    return __extension__(__m128){0, 0, 0, 0};
}
__INTRINSIC __m128 _mm_load_ps(const float *__p) {
    return *(const __m128 *)__p;
}
__INTRINSIC __m128 _mm_loadu_ps(const float *__p) {
    return *(const __m128_u *)__p;
}
__INTRINSIC __m128 _mm_load_ss(const float *__p) {
    return _mm_set_ss(*__p);
}
__INTRINSIC __m128 _mm_load1_ps(const float *__p) {
    return _mm_set1_ps(*__p);
}
__INTRINSIC __m128 _mm_loadr_ps(const float *__p) {
    return _mm_set_ps(__p[0], __p[1], __p[2], __p[3]);
}
__INTRINSIC void _mm_store_ps(float *__p, __m128 __a) {
    *(__m128 *)__p = __a;
}
__INTRINSIC void _mm_storeu_ps(float *__p, __m128 __a) {
    *(__m128_u *)__p = __a;
}
__INTRINSIC void _mm_store_ss(float *__p, __m128 __a) {
    *__p = __a[0];
}
__INTRINSIC void _mm_store1_ps(float *__p, __m128 __a) {
    _mm_store_ps(__p, _mm_set1_ps(__a[0]));
}
__INTRINSIC void _mm_storer_ps(float *__p, __m128 __a) {
    _mm_store_ps(__p, _mm_set_ps(__a[0], __a[1], __a[2], __a[3]));
}
__INTRINSIC float _mm_cvtss_f32(__m128 __a) {
    return __a[0];
}
__INTRINSIC __m128 _mm_cvtsi32_ss(__m128 __a, int __b) {
    __a[0] = (float)__b;
    return __a;
}
__INTRINSIC __m128 _mm_cvtsi64_ss(__m128 __a, long long __b) {
    __a[0] = (float)__b;
    return __a;
}
__INTRINSIC __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
    __builtin_memcpy((char *)&__a, __p, 8);
    return __a;
}
__INTRINSIC void _mm_storel_pi(__m64 *__p, __m128 __a) {
    __builtin_memcpy(__p, (char *)&__a, 8);
}
__INTRINSIC __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
    __builtin_memcpy((char *)&__a + 8, __p, 8);
    return __a;
}
__INTRINSIC void _mm_storeh_pi(__m64 *__p, __m128 __a) {
    __builtin_memcpy(__p, (char *)&__a + 8, 8);
}

#define _mm_undefined_ps _mm_setzero_ps
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

/* Caches and ordering. */

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0 };
#define _mm_prefetch(address, hint) __builtin_prefetch(address, 0, hint)

__INTRINSIC void _mm_sfence(void) {
    __asm__ __volatile__("sfence" : : : "memory");
}
__INTRINSIC void _mm_pause(void) {
    __asm__ __volatile__("pause" : : : "memory");
}

/* The control and status register. */

__INTRINSIC unsigned _mm_getcsr(void) {
    unsigned __csr;
    __asm__ __volatile__("stmxcsr %0" : "=m"(__csr));
    return __csr;
}
__INTRINSIC void _mm_setcsr(unsigned __csr) {
    __asm__ __volatile__("ldmxcsr %0" : : "m"(__csr));
}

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

/* Programs written for gcc expect this header to bring SSE2 as well. */
#include <emmintrin.h>

#endif
