/* MMX intrinsics, and the macros from which all the vector intrinsics are made.

   An __m64 lives in the low half of an SSE register, where SSE2's forms of the MMX instructions
   work on it. The MMX registers are never used, so _mm_empty has nothing to do. */
#ifndef __MINI_MMINTRIN_H
#define __MINI_MMINTRIN_H

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef char __v8qi __attribute__((__vector_size__(8)));
typedef long long __v1di __attribute__((__vector_size__(8)));

#define __INTRINSIC static __inline__ __attribute__((__always_inline__, __unused__))

/* An instruction that combines its second operand into its first. */
#define __BINARY(type, name, mnemonic)                                                             \
    __INTRINSIC type name(type __a, type __b) {                                                    \
        __asm__(mnemonic " {%1, %0|%0, %1}" : "+x"(__a) : "x"(__b));                               \
        return __a;                                                                                \
    }

/* One of C's operators, on lanes of the given kind. */
#define __OPERATOR(type, name, lanes, operator)                                                    \
    __INTRINSIC type name(type __a, type __b) {                                                    \
        return (type)((lanes)__a operator(lanes) __b);                                             \
    }

/* A shift by a vector's low quadword, and the same by an integer. */
#define __SHIFT(type, name, integer_name, mnemonic)                                                \
    __BINARY(type, name, mnemonic)                                                                 \
    __INTRINSIC type integer_name(type __a, int __count) {                                         \
        type __amount = {0};                                                                       \
        if (__builtin_constant_p(__count) && (unsigned)__count < 256) {                            \
            __asm__(mnemonic " {%1, %0|%0, %1}" : "+x"(__a) : "i"(__count));                       \
            return __a;                                                                            \
        }                                                                                          \
        __asm__("movd {%1, %0|%0, %1}" : "=x"(__amount) : "r"(__count));                           \
        return name(__a, __amount);                                                                \
    }

/* Packing works on both operands side by side; the high lanes interleave into the upper half. */
#define __MMX_SEQUENCE(name, first, second)                                                        \
    __INTRINSIC __m64 name(__m64 __a, __m64 __b) {                                                 \
        __asm__(first " {%1, %0|%0, %1}\n\t" second " %0, %0" : "+x"(__a) : "x"(__b));             \
        return __a;                                                                                \
    }

__INTRINSIC void _mm_empty(void) {
}

__INTRINSIC __m64 _mm_set_pi32(int __e1, int __e0) {
    return __extension__(__m64){__e0, __e1};
}
__INTRINSIC __m64 _mm_set_pi16(short __e3, short __e2, short __e1, short __e0) {
    return (__m64) __extension__(__v4hi){__e0, __e1, __e2, __e3};
}
__INTRINSIC __m64 _mm_set_pi8(char __e7, char __e6, char __e5, char __e4, char __e3, char __e2,
                              char __e1, char __e0) {
    return (__m64) __extension__(__v8qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__INTRINSIC __m64 _mm_setr_pi32(int __e0, int __e1) {
    return _mm_set_pi32(__e1, __e0);
}
__INTRINSIC __m64 _mm_setr_pi16(short __e0, short __e1, short __e2, short __e3) {
    return _mm_set_pi16(__e3, __e2, __e1, __e0);
}
__INTRINSIC __m64 _mm_setr_pi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5,
                               char __e6, char __e7) {
    return _mm_set_pi8(__e7, __e6, __e5, __e4, __e3, __e2, __e1, __e0);
}
__INTRINSIC __m64 _mm_set1_pi32(int __e) {
    return _mm_set_pi32(__e, __e);
}
__INTRINSIC __m64 _mm_set1_pi16(short __e) {
    return _mm_set_pi16(__e, __e, __e, __e);
}
__INTRINSIC __m64 _mm_set1_pi8(char __e) {
    return _mm_set_pi8(__e, __e, __e, __e, __e, __e, __e, __e);
}
__INTRINSIC __m64 _mm_setzero_si64(void) {
    return _mm_set_pi32(0, 0);
}
__INTRINSIC __m64 _mm_cvtsi32_si64(int __a) {
    return _mm_set_pi32(0, __a);
}
__INTRINSIC int _mm_cvtsi64_si32(__m64 __a) {
    return __a[0];
}
__INTRINSIC __m64 _mm_cvtsi64_m64(long long __a) {
    return (__m64)__a;
}
__INTRINSIC long long _mm_cvtm64_si64(__m64 __a) {
    return (long long)__a;
}

/* clang-format off */
__BINARY(__m64, _mm_add_pi8, "paddb")
__BINARY(__m64, _mm_add_pi16, "paddw")
__BINARY(__m64, _mm_add_pi32, "paddd")
__BINARY(__m64, _mm_add_si64, "paddq")
__BINARY(__m64, _mm_adds_pi8, "paddsb")
__BINARY(__m64, _mm_adds_pi16, "paddsw")
__BINARY(__m64, _mm_adds_pu8, "paddusb")
__BINARY(__m64, _mm_adds_pu16, "paddusw")
__BINARY(__m64, _mm_sub_pi8, "psubb")
__BINARY(__m64, _mm_sub_pi16, "psubw")
__BINARY(__m64, _mm_sub_pi32, "psubd")
__BINARY(__m64, _mm_sub_si64, "psubq")
__BINARY(__m64, _mm_subs_pi8, "psubsb")
__BINARY(__m64, _mm_subs_pi16, "psubsw")
__BINARY(__m64, _mm_subs_pu8, "psubusb")
__BINARY(__m64, _mm_subs_pu16, "psubusw")
__BINARY(__m64, _mm_madd_pi16, "pmaddwd")
__BINARY(__m64, _mm_mulhi_pi16, "pmulhw")
__BINARY(__m64, _mm_mullo_pi16, "pmullw")
__BINARY(__m64, _mm_and_si64, "pand")
__BINARY(__m64, _mm_andnot_si64, "pandn")
__BINARY(__m64, _mm_or_si64, "por")
__BINARY(__m64, _mm_xor_si64, "pxor")
__BINARY(__m64, _mm_cmpeq_pi8, "pcmpeqb")
__BINARY(__m64, _mm_cmpeq_pi16, "pcmpeqw")
__BINARY(__m64, _mm_cmpeq_pi32, "pcmpeqd")
__BINARY(__m64, _mm_cmpgt_pi8, "pcmpgtb")
__BINARY(__m64, _mm_cmpgt_pi16, "pcmpgtw")
__BINARY(__m64, _mm_cmpgt_pi32, "pcmpgtd")
__BINARY(__m64, _mm_unpacklo_pi8, "punpcklbw")
__BINARY(__m64, _mm_unpacklo_pi16, "punpcklwd")
__BINARY(__m64, _mm_unpacklo_pi32, "punpckldq")
__MMX_SEQUENCE(_mm_unpackhi_pi8, "punpcklbw", "punpckhqdq")
__MMX_SEQUENCE(_mm_unpackhi_pi16, "punpcklwd", "punpckhqdq")
__MMX_SEQUENCE(_mm_unpackhi_pi32, "punpckldq", "punpckhqdq")
__MMX_SEQUENCE(_mm_packs_pi16, "punpcklqdq", "packsswb")
__MMX_SEQUENCE(_mm_packs_pi32, "punpcklqdq", "packssdw")
__MMX_SEQUENCE(_mm_packs_pu16, "punpcklqdq", "packuswb")
__SHIFT(__m64, _mm_sll_pi16, _mm_slli_pi16, "psllw")
__SHIFT(__m64, _mm_sll_pi32, _mm_slli_pi32, "pslld")
__SHIFT(__m64, _mm_sll_si64, _mm_slli_si64, "psllq")
__SHIFT(__m64, _mm_srl_pi16, _mm_srli_pi16, "psrlw")
__SHIFT(__m64, _mm_srl_pi32, _mm_srli_pi32, "psrld")
__SHIFT(__m64, _mm_srl_si64, _mm_srli_si64, "psrlq")
__SHIFT(__m64, _mm_sra_pi16, _mm_srai_pi16, "psraw")
__SHIFT(__m64, _mm_sra_pi32, _mm_srai_pi32, "psrad")
/* clang-format on */

#endif
