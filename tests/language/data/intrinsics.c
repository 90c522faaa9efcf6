// Prints what each intrinsic makes of some arguments.
#include <stdio.h>
#include <x86intrin.h>

static void show(const char *call, const void *result, size_t size) {
    printf("%s =", call);
    for (size_t at = 0; at < size; at++)
        printf(" %02x", ((const unsigned char *)result)[at]);
    printf("\n");
}

#define SHOW(call) { __auto_type result = call; show(#call, &result, sizeof result); }
#define STORE(call) { call; show(#call, &memory, sizeof memory); }
#define ONE(v, name) SHOW(_mm_##name(v##1))
#define TWO(v, name) SHOW(_mm_##name(v##1, v##2))
#define SHIFT(v, name) SHOW(_mm_##name(v##1, 3)) SHOW(_mm_##name(v##1, count))

int main(int count, char **unused) {
    __m64 m1 = _mm_set_pi16(-300, 200, 32000, -2), m2 = _mm_setr_pi8(1, -2, 3, 120, -56, 0, 7, -128);
    __m128 f1 = _mm_set_ps(4, -2.5, 9, 1.5), f2 = _mm_setr_ps(2, 9, -7, 0.25);
    __m128d d1 = _mm_set_pd(6.25, 2.5), d2 = _mm_setr_pd(9, 6.25);
    __m128i i1 = _mm_set_epi16(-300, 200, 32000, -2, 5, -32768, 77, 1000);
    __m128i i2 = _mm_setr_epi32(0x4d03e8, -5, 0x7f80ff01, 12345678);
    _Alignas(16) union { float f[8]; double d[4]; __m128i i[2]; __m64 m[4]; } memory = {{1, 2, 3, 4, 5, 6, 7, 8}};
    TWO(m, add_pi8) TWO(m, add_pi16) TWO(m, add_pi32) TWO(m, add_si64) TWO(m, adds_pi8)
    TWO(m, adds_pi16) TWO(m, adds_pu8) TWO(m, adds_pu16) TWO(m, sub_pi8) TWO(m, sub_pi16)
    TWO(m, sub_pi32) TWO(m, sub_si64) TWO(m, subs_pi8) TWO(m, subs_pi16) TWO(m, subs_pu8)
    TWO(m, subs_pu16) TWO(m, madd_pi16) TWO(m, mulhi_pi16) TWO(m, mullo_pi16) TWO(m, and_si64)
    TWO(m, andnot_si64) TWO(m, or_si64) TWO(m, xor_si64) TWO(m, cmpeq_pi8) TWO(m, cmpeq_pi16)
    TWO(m, cmpeq_pi32) TWO(m, cmpgt_pi8) TWO(m, cmpgt_pi16) TWO(m, cmpgt_pi32) TWO(m, unpacklo_pi8)
    TWO(m, unpacklo_pi16) TWO(m, unpacklo_pi32) TWO(m, avg_pu8) TWO(m, avg_pu16) TWO(m, max_pi16)
    TWO(m, max_pu8) TWO(m, min_pi16) TWO(m, min_pu8) TWO(m, mulhi_pu16) TWO(m, sad_pu8)
    TWO(m, mul_su32) TWO(m, unpackhi_pi8) TWO(m, unpackhi_pi16) TWO(m, unpackhi_pi32)
    TWO(m, packs_pi16) TWO(m, packs_pi32) TWO(m, packs_pu16)
    TWO(f, add_ps) TWO(f, sub_ps) TWO(f, mul_ps) TWO(f, div_ps) TWO(f, add_ss) TWO(f, sub_ss)
    TWO(f, mul_ss) TWO(f, div_ss) TWO(f, min_ss) TWO(f, max_ss) TWO(f, min_ps) TWO(f, max_ps)
    TWO(f, and_ps) TWO(f, andnot_ps) TWO(f, or_ps) TWO(f, xor_ps) TWO(f, unpacklo_ps)
    TWO(f, unpackhi_ps) TWO(f, move_ss) TWO(f, cmpeq_ps) TWO(f, cmpeq_ss) TWO(f, cmplt_ps)
    TWO(f, cmplt_ss) TWO(f, cmple_ps) TWO(f, cmple_ss) TWO(f, cmpneq_ps) TWO(f, cmpneq_ss)
    TWO(f, cmpnlt_ps) TWO(f, cmpnlt_ss) TWO(f, cmpnle_ps) TWO(f, cmpnle_ss) TWO(f, cmpord_ps)
    TWO(f, cmpord_ss) TWO(f, cmpunord_ps) TWO(f, cmpunord_ss) TWO(f, cmpgt_ps) TWO(f, cmpgt_ss)
    TWO(f, cmpge_ps) TWO(f, cmpge_ss) TWO(f, cmpngt_ps) TWO(f, cmpngt_ss) TWO(f, cmpnge_ps)
    TWO(f, cmpnge_ss) TWO(f, comieq_ss) TWO(f, ucomieq_ss) TWO(f, comilt_ss) TWO(f, ucomilt_ss)
    TWO(f, comile_ss) TWO(f, ucomile_ss) TWO(f, comigt_ss) TWO(f, ucomigt_ss) TWO(f, comige_ss)
    TWO(f, ucomige_ss) TWO(f, comineq_ss) TWO(f, ucomineq_ss) TWO(f, movehl_ps) TWO(f, movelh_ps)
    TWO(d, add_pd) TWO(d, sub_pd) TWO(d, mul_pd) TWO(d, div_pd) TWO(d, add_sd) TWO(d, sub_sd)
    TWO(d, mul_sd) TWO(d, div_sd) TWO(d, min_sd) TWO(d, max_sd) TWO(d, min_pd) TWO(d, max_pd)
    TWO(d, and_pd) TWO(d, andnot_pd) TWO(d, or_pd) TWO(d, xor_pd) TWO(d, unpacklo_pd)
    TWO(d, unpackhi_pd) TWO(d, move_sd) TWO(d, cmpeq_pd) TWO(d, cmpeq_sd) TWO(d, cmplt_pd)
    TWO(d, cmplt_sd) TWO(d, cmple_pd) TWO(d, cmple_sd) TWO(d, cmpneq_pd) TWO(d, cmpneq_sd)
    TWO(d, cmpnlt_pd) TWO(d, cmpnlt_sd) TWO(d, cmpnle_pd) TWO(d, cmpnle_sd) TWO(d, cmpord_pd)
    TWO(d, cmpord_sd) TWO(d, cmpunord_pd) TWO(d, cmpunord_sd) TWO(d, cmpgt_pd) TWO(d, cmpgt_sd)
    TWO(d, cmpge_pd) TWO(d, cmpge_sd) TWO(d, cmpngt_pd) TWO(d, cmpngt_sd) TWO(d, cmpnge_pd)
    TWO(d, cmpnge_sd) TWO(d, comieq_sd) TWO(d, ucomieq_sd) TWO(d, comilt_sd) TWO(d, ucomilt_sd)
    TWO(d, comile_sd) TWO(d, ucomile_sd) TWO(d, comigt_sd) TWO(d, ucomigt_sd) TWO(d, comige_sd)
    TWO(d, ucomige_sd) TWO(d, comineq_sd) TWO(d, ucomineq_sd) TWO(d, sqrt_sd)
    TWO(i, add_epi8) TWO(i, add_epi16) TWO(i, add_epi32) TWO(i, add_epi64) TWO(i, sub_epi8)
    TWO(i, sub_epi16) TWO(i, sub_epi32) TWO(i, sub_epi64) TWO(i, mullo_epi16) TWO(i, and_si128)
    TWO(i, or_si128) TWO(i, xor_si128) TWO(i, andnot_si128) TWO(i, adds_epi8) TWO(i, adds_epi16)
    TWO(i, adds_epu8) TWO(i, adds_epu16) TWO(i, subs_epi8) TWO(i, subs_epi16) TWO(i, subs_epu8)
    TWO(i, subs_epu16) TWO(i, madd_epi16) TWO(i, mulhi_epi16) TWO(i, mulhi_epu16) TWO(i, mul_epu32)
    TWO(i, avg_epu8) TWO(i, avg_epu16) TWO(i, sad_epu8) TWO(i, max_epi16) TWO(i, max_epu8)
    TWO(i, min_epi16) TWO(i, min_epu8) TWO(i, cmpeq_epi8) TWO(i, cmpeq_epi16) TWO(i, cmpeq_epi32)
    TWO(i, cmpgt_epi8) TWO(i, cmpgt_epi16) TWO(i, cmpgt_epi32) TWO(i, packs_epi16)
    TWO(i, packs_epi32) TWO(i, packus_epi16) TWO(i, unpacklo_epi8) TWO(i, unpacklo_epi16)
    TWO(i, unpacklo_epi32) TWO(i, unpacklo_epi64) TWO(i, unpackhi_epi8) TWO(i, unpackhi_epi16)
    TWO(i, unpackhi_epi32) TWO(i, unpackhi_epi64) TWO(i, cmplt_epi8) TWO(i, cmplt_epi16)
    TWO(i, cmplt_epi32)
    ONE(f, cvtss_si32) ONE(f, cvttss_si32) ONE(f, cvtss_si64) ONE(f, cvttss_si64)
    ONE(f, movemask_ps) ONE(f, sqrt_ps) ONE(f, rcp_ps) ONE(f, rsqrt_ps) ONE(f, cvtps_pd)
    ONE(f, cvtps_epi32) ONE(f, cvttps_epi32) ONE(f, castps_pd) ONE(f, castps_si128) ONE(f, sqrt_ss)
    ONE(f, rcp_ss) ONE(f, rsqrt_ss)
    ONE(d, cvtsd_si32) ONE(d, cvttsd_si32) ONE(d, cvtsd_si64) ONE(d, cvttsd_si64)
    ONE(d, movemask_pd) ONE(d, sqrt_pd) ONE(d, cvtpd_ps) ONE(d, cvtpd_epi32) ONE(d, cvttpd_epi32)
    ONE(d, castpd_ps) ONE(d, castpd_si128)
    ONE(i, cvtepi32_pd) ONE(i, cvtepi32_ps) ONE(i, castsi128_ps) ONE(i, castsi128_pd)
    ONE(i, move_epi64) ONE(i, movemask_epi8) ONE(i, cvtsi128_si32) ONE(i, cvtsi128_si64)
    SHIFT(m, slli_pi16) SHIFT(m, slli_pi32) SHIFT(m, slli_si64) SHIFT(m, srli_pi16)
    SHIFT(m, srli_pi32) SHIFT(m, srli_si64) SHIFT(m, srai_pi16) SHIFT(m, srai_pi32)
    SHIFT(i, slli_epi16) SHIFT(i, slli_epi32) SHIFT(i, slli_epi64) SHIFT(i, srli_epi16)
    SHIFT(i, srli_epi32) SHIFT(i, srli_epi64) SHIFT(i, srai_epi16) SHIFT(i, srai_epi32)
    SHOW(_mm_shuffle_ps(f1, f2, _MM_SHUFFLE(0, 3, 1, 2))) SHOW(_mm_shuffle_pd(d1, d2, 1))
    SHOW(_mm_shuffle_epi32(i1, 0x1b)) SHOW(_mm_shufflelo_epi16(i1, 0x4e)) SHOW(_mm_shufflehi_epi16(i1, 0x4e))
    SHOW(_mm_slli_si128(i1, 3)) SHOW(_mm_srli_si128(_mm_srli_si128(i1, 1), 4))
    SHOW(_mm_extract_epi16(i1, 7)) SHOW(_mm_insert_epi16(i1, -9, 2)) SHOW(_mm_cvtsi32_si128(-1))
    SHOW(_mm_set1_epi8(3)) SHOW(_mm_set_epi64x(1, 2)) SHOW(_mm_cvtsi32_sd(d1, 3)) SHOW(_mm_cvtsd_ss(f1, d2))
    SHOW(_mm_loadu_ps(memory.f + 1)) SHOW(_mm_loadr_ps(memory.f)) SHOW(_mm_load_sd(memory.d))
    SHOW(_mm_loadh_pi(f1, memory.m)) SHOW(_mm_loadl_epi64(memory.i)) SHOW(_mm_loadu_si32(memory.f + 1))
    STORE(_mm_storeu_si128((__m128i *)(memory.f + 1), i1)) STORE(_mm_storer_ps(memory.f, f1))
    STORE(_mm_storel_epi64(memory.i, i2)) STORE(_mm_storeh_pd(memory.d + 3, d1))
    STORE(_mm_stream_si128(memory.i + 1, i2)) STORE(_mm_maskmoveu_si128(i1, i2, (char *)&memory))
    __m128 f3 = _mm_set1_ps(3), f4 = _mm_set_ss(4);
    _MM_TRANSPOSE4_PS(f1, f2, f3, f4);
    SHOW(f1) SHOW(f4) SHOW(_MM_GET_ROUNDING_MODE()) SHOW(_rotl(0x80000001, count)) SHOW(__rorw(1, count))
}
