// Intrinsics as the functions that they seem to be.
#include <assert.h>
#include <x86intrin.h>

extern void _mm_pause(void);
unsigned long long __rdtsc(void);

#define ADD(a, b) _Generic(a, __m128 : _mm_add_ps, __m128d : _mm_add_pd)(a, b)

static __m128 (*const table[])(__m128, __m128) = {_mm_add_ps, &_mm_mul_ps};

static inline __m128i apply(__m128i operation(__m128i, __m128i), __m128i a) {
    return operation(a, a);
}

static __attribute__((target("avx2"))) int wide(int n) {
    __m256i (*volatile splat)(int) = _mm256_set1_epi32;
    return _mm256_extract_epi32(splat(n), 7);
}

int main(int count, char **words) {
    (void)words;
    __m128 three = _mm_set1_ps(3);
    void (*volatile fence)(void) = _mm_sfence;
    fence();
    _mm_pause();
    assert(__rdtsc());
    assert(ADD(three, three)[3] == 6 && ADD(_mm_set1_pd(2), _mm_set1_pd(5))[1] == 7);
    assert(table[count](three, three)[0] == 9 && table[0] == _mm_add_ps);
    assert((count ? _mm_sub_ps : _mm_add_ps)(three, three)[1] == 0);
    assert((_mm_cvtsi128_si32)(apply(_mm_adds_epu8, _mm_set1_epi8(-100))) == -1);
    assert(__builtin_choose_expr(1, _mm_extract_epi16, 0)(_mm_set1_epi16(4), 2) == 4);
    assert(!__builtin_cpu_supports("avx2") || wide(5) == 5);
}
