// Intrinsics whose results gcc's cannot be compared with, or that gcc does not compile at -O0.
#include <assert.h>
#include <x86intrin.h>

static __m128i shifted(__m128i a, int bytes) {
    return _mm_srli_si128(a, bytes);
}

static int rounded(float x, unsigned mode) {
    _MM_SET_ROUNDING_MODE(mode);
    int result = _mm_cvtss_si32(_mm_set_ss(x));
    _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
    return result;
}

__attribute__((target("rdrnd,xsave,sse4.2"))) static void use_newer_sets(void) {
    unsigned long long first = 0, second = 0;
    while (!_rdrand64_step(&first) || !_rdrand64_step(&second))
        _mm_pause();
    assert(first != second && (_xgetbv(0) & 3) == 3);
    assert(__builtin_ia32_crc32qi(0, 1) == 0xf26b8303);
}

int main(void) {
    __m128i bytes = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    assert(_mm_cvtsi128_si32(shifted(bytes, 1)) == 0x04030201);
    assert(_mm_cvtsi128_si32(shifted(bytes, 14)) == 0x0f0e);

    assert(!((__v16qu)bytes << 8)[1] && ((__v16qs)~bytes >> 9)[1] == -1);

    volatile float half = 2.5F;
    float x = half;
    assert(rounded(x, _MM_ROUND_UP) == 3 && rounded(x, _MM_ROUND_DOWN) == 2);

    unsigned processor;
    unsigned long long before = __rdtsc();
    assert(before >> 24 && __rdtscp(&processor) >> 24);
    __writeeflags(__readeflags());
    assert(__readeflags() & 2);
    assert(_bit_scan_forward(0x50) == 4 && _bit_scan_reverse(0x50) == 6 && __bsrq(1LL << 40) == 40);
    assert(!_mm_comieq_ss(_mm_set_ss(__builtin_nanf("")), _mm_set_ss(1)));
    if (__builtin_cpu_supports("rdrnd") && __builtin_cpu_supports("avx"))
        use_newer_sets();
}
