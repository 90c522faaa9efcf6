# Intrinsics that are named without a call, declared again, or preprocessed by another compiler.
for options in -O0 '-O2 -g'; do
    for program in functions modes; do
        # shellcheck disable=SC2086
        mini-cc $options -Wall -Werror "$HERE/data/$program.c" -lm -o $program
        ./$program
    done
done
refuses "'_mm_shuffle_epi32' has no address" mini-cc -fsyntax-only -x c - <<<'#include <emmintrin.h>
    __m128i (*shuffle)(__m128i, int) = _mm_shuffle_epi32;'

cat >swap.c <<'END'
#include <emmintrin.h>
int main(void) {
    __m128i a = _mm_adds_epi16(_mm_set1_epi16(1), _mm_setr_epi32(0, 0, 0, 5));
    return _mm_cvtsi128_si32(_mm_shuffle_epi32(a, 3)) != 0x10006;
}
END
gcc -O2 -E swap.c -o swap.i
mini-cc -O2 swap.i -o swap
./swap
gcc -O0 -E swap.c -o swap.i
refuses 'give it -O, or use mini-cpp' mini-cc -c swap.i
mini-cc -E -P swap.c -o swap.i
mini-cc swap.i -o swap 2>messages
lacks messages .
./swap
refuses "mini's intrinsics need mini-cc1" gcc -c swap.i
