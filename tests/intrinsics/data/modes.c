// Each floating intrinsic obeys the rounding mode that holds where it is written.
#include <assert.h>
#include <fenv.h>
#include <xmmintrin.h>

static inline void round_up(void) {
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
}

static __attribute__((noipa)) int by_helper(__m128 x) {
    int before = _mm_cvtss_si32(x);
    round_up();
    return 10 * before + _mm_cvtss_si32(x);
}

static __attribute__((noipa)) int by_library(__m128 x) {
    fesetround(FE_UPWARD);
    int up = _mm_cvtss_si32(x);
    fesetround(FE_DOWNWARD);
    return 10 * up + _mm_cvtss_si32(x);
}

static __attribute__((noipa)) int in_loop(__m128 x, int count) {
    int digits = 0;
    while (count--) {
        digits = 10 * digits + _mm_cvtss_si32(x);
        _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    }
    return digits;
}

static __attribute__((noipa)) int bounds_differ(__m128 x) {
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    __m128 above = _mm_div_ps(x, _mm_set1_ps(3));
    _MM_SET_ROUNDING_MODE(_MM_ROUND_DOWN);
    return above[0] > _mm_div_ps(x, _mm_set1_ps(3))[0];
}

int main(void) {
    __m128 x = _mm_set1_ps(1.25f);
    assert(by_helper(x) == 12);
    assert(by_library(x) == 21);
    assert(in_loop(x, 3) == 122);
    assert(bounds_differ(x));
}
