#define ONE 1
#define HAS_ONE defined(ONE)
#define ADD(a, b) a + b
#if 1 + 2 * 3 == 7 && (1 << 4 | 1) == 17 && -7 / 2 == -3 && -7 % 2 == -1 && ~0 == -1 && (6 ^ 3 & 1) == 7
arithmetic
#endif
#if -1 > 0u && -1 < 0 && (1 ? -1 : 0u) > 0 && (0u < 1) - 2 < 0 && 0xffffffffffffffff > 0 && -1 >> 70 == -1
signedness
#endif
#if (0 && 1 / 0) || (1 || 1 / 0) && (1 ? 2 : 1 % 0) == 2 && (0 ? 1 : 0 ? 2 : 3) == 3 && (1, 2) == 2
laziness
#endif
#if 'a' == 97 && '\377' < 0 && L'\xffff' == 65535 && u'a' - 98 > 0 && 0b11 == 3 && 010 == 8 && 1ULL
literals
#endif
#if HAS_ONE && defined ONE && !defined(TWO) && !TWO && ADD(ONE, 2) == 3 && !ADD && !true
names
#endif
#if (-9223372036854775807 - 1) / -1 < 0 && (-9223372036854775807 - 1) % -1 == 0 && 4 << -1 == 2
extremes
#endif
#if 0
don't /* stop
#if "
#bogus
#else
#endif
"/*" /*
#endif
*/ \
#endif
#elif 0
#elifdef TWO
#elifndef TWO
fourth
#elif 1 / 0
#else
#endif
/* before */ # /* within */ ifdef ONE
spaced
#
#endif
#if __has_include(<stdio.h>) && !__has_include("no//such.h") && defined __has_include
includes
#endif
#if __has_attribute(packed) && __has_attribute(__aligned__) && !__has_attribute(pack) && \
    __has_builtin(__builtin_expect) && !__has_builtin(__builtin) && __has_c_attribute(nodiscard) > 1 && \
    __has_c_attribute(gnu::packed) && !__has_c_attribute(packed)
features
#endif
#define NOTHING
#line 9 "named" NOTHING
#if __has_builtin(memcpy) && !__has_builtin(expect) && !__has_builtin(LIBRARY)
library __LINE__
#endif
