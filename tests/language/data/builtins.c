#include "check.h"
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

typedef unsigned __int128 uwide;
#define GIVES(operation, T, a, b, overflows, expected) ({ \
    T result; \
    __builtin_##operation##_overflow(HIDE(a), HIDE(b), &result) == (overflows) && result == (T)(expected); })

OPAQUE static void *callers_frame(void) { return __builtin_frame_address(1); }
OPAQUE static void *return_address(void) { return __builtin_return_address(0); }

int main(void) {
    CHECK(__builtin_clz(HIDE(1)) == 31 && __builtin_clzl(HIDE(1L << 40)) == 23 && __builtin_ctzll(HIDE(1LL << 40)) == 40);
    CHECK(__builtin_popcount(HIDE(-1)) == 32 && __builtin_popcountl(HIDE(-2L)) == 63 && __builtin_parity(HIDE(7)) == 1);
    CHECK(__builtin_clrsb(HIDE(0)) == 31 && __builtin_clrsb(HIDE(-2)) == 30 && __builtin_clrsbl(HIDE(LONG_MIN)) == 0);
    CHECK(ffs(HIDE(0)) == 0 && ffs(HIDE(12)) == 3 && __builtin_ffsl(HIDE(LONG_MIN)) == 64 && labs(HIDE(-4L)) == 4);
    CHECK(__builtin_bswap16(HIDE(0x1234)) == 0x3412 && __builtin_bswap64(HIDE(0x0102ul)) == 0x0201ul << 48);
    CHECK(__builtin_bswap128(HIDE((uwide)1)) == (uwide)1 << 120);

    CHECK(GIVES(add, int, INT_MAX, 1, 1, INT_MIN) && GIVES(add, unsigned, -1u, 1u, 1, 0) && GIVES(add, long, INT_MAX, 1, 0, 1L << 31));
    CHECK(GIVES(sub, unsigned long, 1, 2, 1, -1) && GIVES(sub, int, 1ul, 2ul, 0, -1) && GIVES(add, unsigned, -1, 1, 0, 0));
    CHECK(GIVES(mul, char, 16, 8, 1, 128) && GIVES(mul, short, -256, 128, 0, SHRT_MIN) && GIVES(mul, unsigned, -1, 0, 0, 0));
    CHECK(GIVES(mul, long, -1ul, -1ul, 1, 1) && GIVES(mul, unsigned long, -1L, -1L, 0, 1) && GIVES(mul, unsigned long, 1ul << 63, 2ul, 1, 0));
    CHECK(GIVES(add, uwide, (uwide)-1, 1, 1, 0) && GIVES(add, uwide, (uwide)-1, -1, 0, -2) && GIVES(sub, __int128, 0, (uwide)1 << 127, 0, (uwide)1 << 127));
    CHECK(GIVES(mul, uwide, (uwide)1 << 64, (uwide)1 << 64, 1, 0) && GIVES(mul, __int128, (__int128)1 << 126, -2, 0, (uwide)1 << 127));
    CHECK(GIVES(mul, __int128, (__int128)1 << 126, 2, 1, (uwide)1 << 127) && GIVES(mul, __int128, -1ul, -1ul, 1, (uwide)-1ul * -1ul));

    int calls = 0;
    CHECK(__builtin_expect(++calls, 0) == 1 && __builtin_expect(calls && !HIDE(0), 1) && !__builtin_constant_p(calls++));
    CHECK(__builtin_constant_p(calls && 0) && __builtin_constant_p(calls || 1 ? 34 : calls));
    CHECK(!__builtin_constant_p(calls++ && 0) && !__builtin_constant_p(HIDE(1) && 1));
    CHECK(calls == 1 && __builtin_object_size(HIDE((char *)&calls), 0) == -1ul && __builtin_object_size(HIDE((char *)&calls), 2) == 0);
    unsigned long long before = __builtin_ia32_rdtsc();
    __builtin_ia32_pause();
    typedef double Pair __attribute__((vector_size(16)));
    CHECK(__builtin_ia32_cvtpd2ps((Pair){HIDE(1.5), 2.5})[1] == 2.5f && sizeof(int __attribute__((mode(__libgcc_cmp_return__)))) == sizeof(long));
    union { _Float128 value; uwide bits; } in_hex = {__builtin_nanf128("0x1230000000000000045")}, in_decimal = {__builtin_nansf128("18446744073709551617")};
    CHECK(in_hex.bits == ((uwide)0x7fff800000000123 << 64 | 0x45) && in_decimal.bits == ((uwide)0x7fff000000000001 << 64 | 1));
    __builtin_unwind_init();
    CHECK(__builtin_ia32_rdtsc() != before && __builtin_powi(HIDE(2.0), -2) == 0.25 && __builtin_powif(3, HIDE(2)) == 9);
    __builtin_prefetch(&calls, 0, 1);
    CHECK(callers_frame() == __builtin_frame_address(0) && return_address() != 0);
}
