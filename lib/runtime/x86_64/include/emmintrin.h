/* SSE2 intrinsics: two doubles, or integers of any width, in a register. Those that need a
   constant are macros. */
#ifndef __MINI_EMMINTRIN_H
#define __MINI_EMMINTRIN_H

#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));

#define __CAST(type, name, from)                                                                   \
    __INTRINSIC type name(from __a) {                                                              \
        return (type)__a;                                                                          \
    }

/* An instruction that makes a vector from one other and a constant. */
#define __PERMUTE(mnemonic, a, selector)                                                           \
    (__extension__({                                                                               \
        __m128i __permuted;                                                                        \
        __asm__(mnemonic " {%2, %1, %0|%0, %1, %2}"                                                \
                : "=x"(__permuted)                                                                 \
                : "x"((__m128i)(a)), "i"((selector)&0xff));                                        \
        __permuted;                                                                                \
    }))

#define __SHIFT_BYTES(mnemonic, a, count)                                                          \
    (__extension__({                                                                               \
        __m128i __shifted;                                                                         \
        __asm__(mnemonic " {%2, %0|%0, %2}"                                                        \
                : "=x"(__shifted)                                                                  \
                : "0"((__m128i)(a)), "i"((count)&0xff));                                           \
        __shifted;                                                                                 \
    }))

/* clang-format off */
__OPERATOR(__m128d, _mm_add_pd, __v2df, +)
__OPERATOR(__m128d, _mm_sub_pd, __v2df, -)
__OPERATOR(__m128d, _mm_mul_pd, __v2df, *)
__OPERATOR(__m128d, _mm_div_pd, __v2df, /)
__BINARY(__m128d, _mm_add_sd, "addsd")
__BINARY(__m128d, _mm_sub_sd, "subsd")
__BINARY(__m128d, _mm_mul_sd, "mulsd")
__BINARY(__m128d, _mm_div_sd, "divsd")
__BINARY(__m128d, _mm_min_sd, "minsd")
__BINARY(__m128d, _mm_max_sd, "maxsd")
__BINARY(__m128d, _mm_min_pd, "minpd")
__BINARY(__m128d, _mm_max_pd, "maxpd")
__BINARY(__m128d, _mm_and_pd, "andpd")
__BINARY(__m128d, _mm_andnot_pd, "andnpd")
__BINARY(__m128d, _mm_or_pd, "orpd")
__BINARY(__m128d, _mm_xor_pd, "xorpd")
__BINARY(__m128d, _mm_unpacklo_pd, "unpcklpd")
__BINARY(__m128d, _mm_unpackhi_pd, "unpckhpd")
__BINARY(__m128d, _mm_move_sd, "movsd")
__BINARY(__m128d, _mm_cmpeq_pd, "cmpeqpd")
__BINARY(__m128d, _mm_cmpeq_sd, "cmpeqsd")
__BINARY(__m128d, _mm_cmplt_pd, "cmpltpd")
__BINARY(__m128d, _mm_cmplt_sd, "cmpltsd")
__BINARY(__m128d, _mm_cmple_pd, "cmplepd")
__BINARY(__m128d, _mm_cmple_sd, "cmplesd")
__BINARY(__m128d, _mm_cmpneq_pd, "cmpneqpd")
__BINARY(__m128d, _mm_cmpneq_sd, "cmpneqsd")
__BINARY(__m128d, _mm_cmpnlt_pd, "cmpnltpd")
__BINARY(__m128d, _mm_cmpnlt_sd, "cmpnltsd")
__BINARY(__m128d, _mm_cmpnle_pd, "cmpnlepd")
__BINARY(__m128d, _mm_cmpnle_sd, "cmpnlesd")
__BINARY(__m128d, _mm_cmpord_pd, "cmpordpd")
__BINARY(__m128d, _mm_cmpord_sd, "cmpordsd")
__BINARY(__m128d, _mm_cmpunord_pd, "cmpunordpd")
__BINARY(__m128d, _mm_cmpunord_sd, "cmpunordsd")
__SWAPPED(__m128d, _mm_cmpgt_pd, _mm_cmplt_pd)
__SWAPPED_LOW(__m128d, _mm_cmpgt_sd, _mm_cmplt_sd, _mm_move_sd)
__SWAPPED(__m128d, _mm_cmpge_pd, _mm_cmple_pd)
__SWAPPED_LOW(__m128d, _mm_cmpge_sd, _mm_cmple_sd, _mm_move_sd)
__SWAPPED(__m128d, _mm_cmpngt_pd, _mm_cmpnlt_pd)
__SWAPPED_LOW(__m128d, _mm_cmpngt_sd, _mm_cmpnlt_sd, _mm_move_sd)
__SWAPPED(__m128d, _mm_cmpnge_pd, _mm_cmpnle_pd)
__SWAPPED_LOW(__m128d, _mm_cmpnge_sd, _mm_cmpnle_sd, _mm_move_sd)
__COMPARE_LOW(__m128d, _mm_comieq_sd, ==)
__COMPARE_LOW(__m128d, _mm_ucomieq_sd, ==)
__COMPARE_LOW(__m128d, _mm_comilt_sd, <)
__COMPARE_LOW(__m128d, _mm_ucomilt_sd, <)
__COMPARE_LOW(__m128d, _mm_comile_sd, <=)
__COMPARE_LOW(__m128d, _mm_ucomile_sd, <=)
__COMPARE_LOW(__m128d, _mm_comigt_sd, >)
__COMPARE_LOW(__m128d, _mm_ucomigt_sd, >)
__COMPARE_LOW(__m128d, _mm_comige_sd, >=)
__COMPARE_LOW(__m128d, _mm_ucomige_sd, >=)
__COMPARE_LOW(__m128d, _mm_comineq_sd, !=)
__COMPARE_LOW(__m128d, _mm_ucomineq_sd, !=)
__TO_INTEGER(int, _mm_cvtsd_si32, __m128d, "cvtsd2si")
__TO_INTEGER(int, _mm_cvttsd_si32, __m128d, "cvttsd2si")
__TO_INTEGER(long long, _mm_cvtsd_si64, __m128d, "cvtsd2si")
__TO_INTEGER(long long, _mm_cvttsd_si64, __m128d, "cvttsd2si")
__TO_INTEGER(int, _mm_movemask_pd, __m128d, "movmskpd")
__BINARY(__m128d, _mm_sqrt_sd, "sqrtsd")
__UNARY(__m128d, _mm_sqrt_pd, __m128d, "sqrtpd")

__UNARY(__m128d, _mm_cvtepi32_pd, __m128i, "cvtdq2pd")
__UNARY(__m128, _mm_cvtepi32_ps, __m128i, "cvtdq2ps")
__UNARY(__m128, _mm_cvtpd_ps, __m128d, "cvtpd2ps")
__UNARY(__m128d, _mm_cvtps_pd, __m128, "cvtps2pd")
__UNARY(__m128i, _mm_cvtpd_epi32, __m128d, "cvtpd2dq")
__UNARY(__m128i, _mm_cvttpd_epi32, __m128d, "cvttpd2dq")
__UNARY(__m128i, _mm_cvtps_epi32, __m128, "cvtps2dq")
__UNARY(__m128i, _mm_cvttps_epi32, __m128, "cvttps2dq")
__CAST(__m128d, _mm_castps_pd, __m128)
__CAST(__m128i, _mm_castps_si128, __m128)
__CAST(__m128, _mm_castpd_ps, __m128d)
__CAST(__m128i, _mm_castpd_si128, __m128d)
__CAST(__m128, _mm_castsi128_ps, __m128i)
__CAST(__m128d, _mm_castsi128_pd, __m128i)

__OPERATOR(__m128i, _mm_add_epi8, __v16qu, +)
__OPERATOR(__m128i, _mm_add_epi16, __v8hu, +)
__OPERATOR(__m128i, _mm_add_epi32, __v4su, +)
__OPERATOR(__m128i, _mm_add_epi64, __v2du, +)
__OPERATOR(__m128i, _mm_sub_epi8, __v16qu, -)
__OPERATOR(__m128i, _mm_sub_epi16, __v8hu, -)
__OPERATOR(__m128i, _mm_sub_epi32, __v4su, -)
__OPERATOR(__m128i, _mm_sub_epi64, __v2du, -)
__OPERATOR(__m128i, _mm_mullo_epi16, __v8hu, *)
__OPERATOR(__m128i, _mm_and_si128, __v2du, &)
__OPERATOR(__m128i, _mm_or_si128, __v2du, |)
__OPERATOR(__m128i, _mm_xor_si128, __v2du, ^)
__BINARY(__m128i, _mm_andnot_si128, "pandn")
__BINARY(__m128i, _mm_adds_epi8, "paddsb")
__BINARY(__m128i, _mm_adds_epi16, "paddsw")
__BINARY(__m128i, _mm_adds_epu8, "paddusb")
__BINARY(__m128i, _mm_adds_epu16, "paddusw")
__BINARY(__m128i, _mm_subs_epi8, "psubsb")
__BINARY(__m128i, _mm_subs_epi16, "psubsw")
__BINARY(__m128i, _mm_subs_epu8, "psubusb")
__BINARY(__m128i, _mm_subs_epu16, "psubusw")
__BINARY(__m128i, _mm_madd_epi16, "pmaddwd")
__BINARY(__m128i, _mm_mulhi_epi16, "pmulhw")
__BINARY(__m128i, _mm_mulhi_epu16, "pmulhuw")
__BINARY(__m128i, _mm_mul_epu32, "pmuludq")
__BINARY(__m128i, _mm_avg_epu8, "pavgb")
__BINARY(__m128i, _mm_avg_epu16, "pavgw")
__BINARY(__m128i, _mm_sad_epu8, "psadbw")
__BINARY(__m128i, _mm_max_epi16, "pmaxsw")
__BINARY(__m128i, _mm_max_epu8, "pmaxub")
__BINARY(__m128i, _mm_min_epi16, "pminsw")
__BINARY(__m128i, _mm_min_epu8, "pminub")
__BINARY(__m128i, _mm_cmpeq_epi8, "pcmpeqb")
__BINARY(__m128i, _mm_cmpeq_epi16, "pcmpeqw")
__BINARY(__m128i, _mm_cmpeq_epi32, "pcmpeqd")
__BINARY(__m128i, _mm_cmpgt_epi8, "pcmpgtb")
__BINARY(__m128i, _mm_cmpgt_epi16, "pcmpgtw")
__BINARY(__m128i, _mm_cmpgt_epi32, "pcmpgtd")
__BINARY(__m128i, _mm_packs_epi16, "packsswb")
__BINARY(__m128i, _mm_packs_epi32, "packssdw")
__BINARY(__m128i, _mm_packus_epi16, "packuswb")
__BINARY(__m128i, _mm_unpacklo_epi8, "punpcklbw")
__BINARY(__m128i, _mm_unpacklo_epi16, "punpcklwd")
__BINARY(__m128i, _mm_unpacklo_epi32, "punpckldq")
__BINARY(__m128i, _mm_unpacklo_epi64, "punpcklqdq")
__BINARY(__m128i, _mm_unpackhi_epi8, "punpckhbw")
__BINARY(__m128i, _mm_unpackhi_epi16, "punpckhwd")
__BINARY(__m128i, _mm_unpackhi_epi32, "punpckhdq")
__BINARY(__m128i, _mm_unpackhi_epi64, "punpckhqdq")
__BINARY(__m64, _mm_mul_su32, "pmuludq")
__SWAPPED(__m128i, _mm_cmplt_epi8, _mm_cmpgt_epi8)
__SWAPPED(__m128i, _mm_cmplt_epi16, _mm_cmpgt_epi16)
__SWAPPED(__m128i, _mm_cmplt_epi32, _mm_cmpgt_epi32)
__SHIFT(__m128i, _mm_sll_epi16, _mm_slli_epi16, "psllw")
__SHIFT(__m128i, _mm_sll_epi32, _mm_slli_epi32, "pslld")
__SHIFT(__m128i, _mm_sll_epi64, _mm_slli_epi64, "psllq")
__SHIFT(__m128i, _mm_srl_epi16, _mm_srli_epi16, "psrlw")
__SHIFT(__m128i, _mm_srl_epi32, _mm_srli_epi32, "psrld")
__SHIFT(__m128i, _mm_srl_epi64, _mm_srli_epi64, "psrlq")
__SHIFT(__m128i, _mm_sra_epi16, _mm_srai_epi16, "psraw")
__SHIFT(__m128i, _mm_sra_epi32, _mm_srai_epi32, "psrad")
__UNARY(__m128i, _mm_move_epi64, __m128i, "movq")
__TO_INTEGER(int, _mm_movemask_epi8, __m128i, "pmovmskb")
__TO_INTEGER(int, _mm_cvtsi128_si32, __m128i, "movd")
__TO_INTEGER(long long, _mm_cvtsi128_si64, __m128i, "movq")
__STREAM(_mm_stream_pd, double, __m128d, "x", "movntpd")
__STREAM(_mm_stream_si128, __m128i, __m128i, "x", "movntdq")
__STREAM(_mm_stream_si32, int, int, "r", "movnti")
__STREAM(_mm_stream_si64, long long, long long, "r", "movnti")
/* clang-format on */

#define _MM_SHUFFLE2(e1, e0) ((e1) << 1 | (e0))
#define _mm_shuffle_pd(a, b, selector) __SHUFFLE(__m128d, "shufpd", a, b, selector)
#define _mm_shuffle_epi32(a, selector) __PERMUTE("pshufd", a, selector)
#define _mm_shufflelo_epi16(a, selector) __PERMUTE("pshuflw", a, selector)
#define _mm_shufflehi_epi16(a, selector) __PERMUTE("pshufhw", a, selector)
#define _mm_slli_si128(a, count) __SHIFT_BYTES("pslldq", a, count)
#define _mm_srli_si128(a, count) __SHIFT_BYTES("psrldq", a, count)

/* Doubles. */

__INTRINSIC __m128d _mm_set_pd(double __e1, double __e0) {
    return __extension__(__m128d){__e0, __e1};
}
__INTRINSIC __m128d _mm_setr_pd(double __e0, double __e1) {
    return __extension__(__m128d){__e0, __e1};
}
__INTRINSIC __m128d _mm_set1_pd(double __e) {
    return __extension__(__m128d){__e, __e};
}
__INTRINSIC __m128d _mm_set_sd(double __e) {
    return __extension__(__m128d){__e, 0};
}
__INTRINSIC __m128d _mm_setzero_pd(void) {
    return __extension__(__m128d){0, 0};
}
__INTRINSIC __m128d _mm_load_pd(const double *__p) {
    return *(const __m128d *)__p;
}
__INTRINSIC __m128d _mm_loadu_pd(const double *__p) {
    return *(const __m128d_u *)__p;
}
__INTRINSIC __m128d _mm_load_sd(const double *__p) {
    return _mm_set_sd(*__p);
}
__INTRINSIC __m128d _mm_load1_pd(const double *__p) {
    return _mm_set1_pd(*__p);
}
__INTRINSIC __m128d _mm_loadr_pd(const double *__p) {
    return _mm_set_pd(__p[0], __p[1]);
}
__INTRINSIC void _mm_store_pd(double *__p, __m128d __a) {
    *(__m128d *)__p = __a;
}
__INTRINSIC void _mm_storeu_pd(double *__p, __m128d __a) {
    *(__m128d_u *)__p = __a;
}
__INTRINSIC void _mm_store_sd(double *__p, __m128d __a) {
    *__p = __a[0];
}
__INTRINSIC void _mm_store1_pd(double *__p, __m128d __a) {
    _mm_store_pd(__p, _mm_set1_pd(__a[0]));
}
__INTRINSIC void _mm_storer_pd(double *__p, __m128d __a) {
    _mm_store_pd(__p, _mm_set_pd(__a[0], __a[1]));
}
__INTRINSIC double _mm_cvtsd_f64(__m128d __a) {
    return __a[0];
}
__INTRINSIC __m128d _mm_cvtsi32_sd(__m128d __a, int __b) {
    __a[0] = (double)__b;
    return __a;
}
__INTRINSIC __m128d _mm_cvtsi64_sd(__m128d __a, long long __b) {
    __a[0] = (double)__b;
    return __a;
}
__INTRINSIC __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
    __a[0] = *__p;
    return __a;
}
__INTRINSIC __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
    __a[1] = *__p;
    return __a;
}
__INTRINSIC void _mm_storeh_pd(double *__p, __m128d __a) {
    *__p = __a[1];
}
__INTRINSIC __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) {
    __a[0] = (float)__b[0];
    return __a;
}
__INTRINSIC __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) {
    __a[0] = __b[0];
    return __a;
}

/* Integers. */

__INTRINSIC __m128i _mm_set_epi64x(long long __e1, long long __e0) {
    return __extension__(__m128i){__e0, __e1};
}
__INTRINSIC __m128i _mm_set1_epi64x(long long __e) {
    return __extension__(__m128i){__e, __e};
}
__INTRINSIC __m128i _mm_set_epi32(int __e3, int __e2, int __e1, int __e0) {
    return (__m128i) __extension__(__v4si){__e0, __e1, __e2, __e3};
}
__INTRINSIC __m128i _mm_setr_epi32(int __e0, int __e1, int __e2, int __e3) {
    return (__m128i) __extension__(__v4si){__e0, __e1, __e2, __e3};
}
__INTRINSIC __m128i _mm_set1_epi32(int __e) {
    return (__m128i) __extension__(__v4si){__e, __e, __e, __e};
}
__INTRINSIC __m128i _mm_set_epi16(short __e7, short __e6, short __e5, short __e4, short __e3,
                                  short __e2, short __e1, short __e0) {
    return (__m128i) __extension__(__v8hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__INTRINSIC __m128i _mm_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4,
                                   short __e5, short __e6, short __e7) {
    return (__m128i) __extension__(__v8hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__INTRINSIC __m128i _mm_set1_epi16(short __e) {
    return (__m128i) __extension__(__v8hi){__e, __e, __e, __e, __e, __e, __e, __e};
}
__INTRINSIC __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11,
                                 char __e10, char __e9, char __e8, char __e7, char __e6, char __e5,
                                 char __e4, char __e3, char __e2, char __e1, char __e0) {
    return (__m128i) __extension__(__v16qi){__e0, __e1, __e2,  __e3,  __e4,  __e5,  __e6,  __e7,
                                            __e8, __e9, __e10, __e11, __e12, __e13, __e14, __e15};
}
__INTRINSIC __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5,
                                  char __e6, char __e7, char __e8, char __e9, char __e10,
                                  char __e11, char __e12, char __e13, char __e14, char __e15) {
    return (__m128i) __extension__(__v16qi){__e0, __e1, __e2,  __e3,  __e4,  __e5,  __e6,  __e7,
                                            __e8, __e9, __e10, __e11, __e12, __e13, __e14, __e15};
}
__INTRINSIC __m128i _mm_set1_epi8(char __e) {
    return (__m128i) __extension__(__v16qi){__e, __e, __e, __e, __e, __e, __e, __e,
                                            __e, __e, __e, __e, __e, __e, __e, __e};
}
__INTRINSIC __m128i _mm_set_epi64(__m64 __e1, __m64 __e0) {
    return _mm_set_epi64x((long long)__e1, (long long)__e0);
}
__INTRINSIC __m128i _mm_setr_epi64(__m64 __e0, __m64 __e1) {
    return _mm_set_epi64(__e1, __e0);
}
__INTRINSIC __m128i _mm_set1_epi64(__m64 __e) {
    return _mm_set_epi64(__e, __e);
}
__INTRINSIC __m128i _mm_setzero_si128(void) {
    return __extension__(__m128i){0, 0};
}
__INTRINSIC __m128i _mm_cvtsi32_si128(int __a) {
    __m128i __result;
    __asm__("movd {%1, %0|%0, %1}" : "=x"(__result) : "r"(__a));
    return __result;
}
__INTRINSIC __m128i _mm_cvtsi64_si128(long long __a) {
    __m128i __result;
    __asm__("movq {%1, %0|%0, %1}" : "=x"(__result) : "r"(__a));
    return __result;
}
__INTRINSIC __m128i _mm_movpi64_epi64(__m64 __a) {
    return _mm_cvtsi64_si128((long long)__a);
}
__INTRINSIC __m64 _mm_movepi64_pi64(__m128i __a) {
    return (__m64)__a[0];
}
__INTRINSIC int _mm_extract_epi16(__m128i __a, int __lane) {
    return ((__v8hu)__a)[__lane & 7];
}
__INTRINSIC __m128i _mm_insert_epi16(__m128i __a, int __value, int __lane) {
    __v8hi __lanes = (__v8hi)__a;
    __lanes[__lane & 7] = (short)__value;
    return (__m128i)__lanes;
}
__INTRINSIC __m128i _mm_load_si128(const __m128i *__p) {
    return *__p;
}
__INTRINSIC void _mm_store_si128(__m128i *__p, __m128i __a) {
    *__p = __a;
}
__INTRINSIC __m128i _mm_loadu_si128(const __m128i_u *__p) {
    return *__p;
}
__INTRINSIC void _mm_storeu_si128(__m128i_u *__p, __m128i __a) {
    *__p = __a;
}
__INTRINSIC __m128i _mm_loadu_si16(const void *__p) {
    unsigned short __low;
    __builtin_memcpy(&__low, __p, sizeof __low);
    return _mm_cvtsi32_si128(__low);
}
__INTRINSIC void _mm_storeu_si16(void *__p, __m128i __a) {
    unsigned short __low = (unsigned short)_mm_cvtsi128_si32(__a);
    __builtin_memcpy(__p, &__low, sizeof __low);
}
__INTRINSIC __m128i _mm_loadu_si32(const void *__p) {
    int __low;
    __builtin_memcpy(&__low, __p, sizeof __low);
    return _mm_cvtsi32_si128(__low);
}
__INTRINSIC void _mm_storeu_si32(void *__p, __m128i __a) {
    int __low = _mm_cvtsi128_si32(__a);
    __builtin_memcpy(__p, &__low, sizeof __low);
}
__INTRINSIC __m128i _mm_loadu_si64(const void *__p) {
    long long __low;
    __builtin_memcpy(&__low, __p, sizeof __low);
    return _mm_cvtsi64_si128(__low);
}
__INTRINSIC void _mm_storeu_si64(void *__p, __m128i __a) {
    long long __low = _mm_cvtsi128_si64(__a);
    __builtin_memcpy(__p, &__low, sizeof __low);
}
__INTRINSIC void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
    __asm__ __volatile__("maskmovdqu {%1, %0|%0, %1}"
                         :
                         : "x"(__a), "x"(__mask), "D"(__p)
                         : "memory");
}

/* Caches and ordering. */

__INTRINSIC void _mm_clflush(const void *__p) {
    __asm__ __volatile__("clflush %0" : : "m"(*(const char *)__p) : "memory");
}
__INTRINSIC void _mm_lfence(void) {
    __asm__ __volatile__("lfence" : : : "memory");
}
__INTRINSIC void _mm_mfence(void) {
    __asm__ __volatile__("mfence" : : : "memory");
}

#define _mm_undefined_pd _mm_setzero_pd
#define _mm_undefined_si128 _mm_setzero_si128
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
#define _mm_storel_pd _mm_store_sd
#define _mm_loadl_epi64 _mm_loadu_si64
#define _mm_storel_epi64 _mm_storeu_si64
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64

#endif
