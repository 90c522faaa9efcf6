# The ways in which programs reach the intrinsics, and the mistakes that they make.
compiles() { mini-cc -S -x c - -o out.s "${@:2}" <<<$'#include <immintrin.h>\n'"$1"; }
refused() { refuses "$1" compiles "${@:2}"; }

sum='void f(__m256i *p) { *p = _mm256_add_epi8(p[0], p[1]); }'
refused "'_mm256_add_epi8' needs -mavx2," "$sum" -mavx
compiles "static inline $sum"
compiles "__attribute__((target(\"avx2\"))) $sum"
has out.s 'vpaddb.*ymm'
compiles $'#pragma GCC target("avx2")\n'"$sum"
refused "needs -mavx512bw and -mavx512vl," '__m128i f(__m128i a) { return _mm_maskz_abs_epi8(1, a); }'
refused "'f' is always inlined, and needs -mavx2" \
    "static inline __attribute__((always_inline, target(\"avx2\"))) $sum void g(__m256i *p) { f(p); }"
refused "'_mm_frcz_ps' is not supported" '__m128 f(__m128 a) { return _mm_frcz_ps(a); }' -mxop
refused "too few arguments to function '_mm_add_ps'" '__m128 f(__m128 a) { return _mm_add_ps(a); }'
refused 'must be a constant' '__m128i f(__m128i a, int n) { return _mm_shuffle_epi32(a, n); }' -O2
refused 'must be from 0 to 255' '__m128i f(__m128i a) { return _mm_shuffle_epi32(a, 256); }'
refused 'rounding mode' '__m512 f(__m512 a) { return _mm512_sqrt_round_ps(a, 1); }' -mavx512f
refused 'must be 1, 2, 4 or 8' '__m128 f(float *p, __m128i i) { return _mm_i32gather_ps(p, i, 3); }' -mavx2

compiles 'static int f(__m128 a, int n) { return _mm_comi_round_ss(a, a, n, 8); } int g(__m128 a) { return f(a, 1); }' -mavx512f

# A program's own definition counts, and without the header the names mean nothing.
compiles 'static int _mm_pause(int x) { return x; } int f(void) { return _mm_pause(1); }'
mini-cc -w -S -x c - -o out.s <<<'void f(void) { _mm_pause(); }'
has out.s 'call\s+_mm_pause'
for header in "$BUILD"/lib/mini/include/*intrin.h; do echo "#include <${header##*/}>"; done >all.c
mini-cc -std=c89 -pedantic -Wall -Wsystem-headers -Wno-long-long -fsyntax-only all.c

# The optimiser shares and drops what is pure, and a sum in a loop stays in its register.
compiles '__m128i f(__m128i a) { _mm_abs_epi16(a); return _mm_abs_epi8(a) * 3 + _mm_abs_epi8(a); }' -O2 -mssse3
equal "$(grep -c pabs out.s)" 1
compiles '__m256 f(__m256 *p, __m256 x, __m256 s, int n) { while (n--) s = _mm256_fmadd_ps(x, *p++, s); return s; }' -O2 -mfma
has out.s 'vfmadd231ps\s+\(%'
compiles '__m512i f(__m512i a, __m512i b) { return _mm512_maskz_abs_epi32(_mm512_cmplt_epi32_mask(a, b), a); }' -O2 -mavx512f
lacks out.s kmov

# Mask registers in asm, and across a call.
compiles 'void g(void); int f(__mmask16 a) { asm("knotw %1, %0" : "=k"(a) : "Yk"(a) : "k2"); return a; }
    __m512i h(__m512i a) { __mmask16 k = _mm512_test_epi32_mask(a, a); g(); return _mm512_maskz_abs_epi32(k, a); }' -O2 -mavx512f
has out.s 'knotw %k[3-7], %k[3-7]' 'kmovw\s+%k., .*\(%r[sb]p\)'
as out.s -o out.o

for level in -O0 -O2; do
    mini-cc $level -Wall -Werror -Wno-shift-count-overflow "$HERE/data/state.c" -o state
    ./state
done
