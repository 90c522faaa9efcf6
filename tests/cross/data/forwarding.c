// Each kind of value is forwarded to a call where more registers are left, and to one where fewer
// are, from every place in which it can start.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FORCED static inline __attribute__((always_inline))

static int failures;

#define I1 1L,
#define I3 I1 I1 I1
#define D1 1.0,
#define D3 D1 D1 D1

// The callee skips `longs` and `doubles`, and then wants the value, 77 and 0.5.
#define TRY(name, longs, doubles, ...)                                                         \
    if (!later_##name(longs, doubles, __VA_ARGS__ value, 77L, 0.5) ||                              \
        !earlier_##name(0, 0, 0, 0.0, 0.0, 0.0, longs, doubles, __VA_ARGS__ value, 77L, 0.5) ||    \
        !twice_##name(longs, doubles, __VA_ARGS__ value, 77L, 0.5))                                \
        failures += printf("%s after %d and %d\n", #name, longs, doubles);

#define KIND(name, Type, ...)                                                                      \
    typedef Type name##_type;                                                                      \
    static const name##_type name = __VA_ARGS__;                                                   \
    __attribute__((noinline)) static int take_##name(int longs, int doubles, ...) {                \
        va_list list;                                                                              \
        va_start(list, doubles);                                                                   \
        while (longs--)                                                                            \
            va_arg(list, long);                                                                    \
        while (doubles--)                                                                          \
            va_arg(list, double);                                                                  \
        name##_type value = va_arg(list, name##_type);                                             \
        int is_right = !memcmp(&value, &name, sizeof value) && va_arg(list, long) == 77 &&         \
                       va_arg(list, double) == 0.5;                                                \
        va_end(list);                                                                              \
        return is_right;                                                                           \
    }                                                                                              \
    FORCED int later_##name(int longs, int doubles, ...) {                                         \
        return __builtin_va_arg_pack_len() == longs + doubles + 3 &&                               \
               take_##name(longs + 1, doubles + 1, I1 D1 __builtin_va_arg_pack());                 \
    }                                                                                              \
    FORCED int earlier_##name(int a, int b, int c, double x, double y, double z, int longs,        \
                              int doubles, ...) {                                                  \
        return take_##name(longs, doubles, __builtin_va_arg_pack());                               \
    }                                                                                              \
    FORCED int twice_##name(int longs, int doubles, ...) {                                         \
        return later_##name(longs + 1, doubles + 1, I1 D1 __builtin_va_arg_pack());                \
    }                                                                                              \
    static void try_##name(void) {                                                                 \
        name##_type value = name;                                                                  \
        TRY(name, 0, 0, )                                                                      \
        TRY(name, 1, 3, I1 D3)                                                                 \
        TRY(name, 2, 4, I1 I1 D3 D1)                                                           \
        TRY(name, 3, 5, I3 D3 D1 D1)                                                           \
        TRY(name, 4, 6, I3 I1 D3 D3)                                                           \
        TRY(name, 5, 7, I3 I1 I1 D3 D3 D1)                                                     \
    }

struct one { int a; };
struct ints { int a, b, c; };
struct mixed { long long a; double b; };
struct floats { float a, b, c; };
struct doubles { double a, b, c, d; };
struct aligned { _Alignas(16) long long a; long long b; };
struct large { long a[5]; };
typedef int Lanes __attribute__((vector_size(16)));

KIND(one, struct one, {1})
KIND(ints, struct ints, {1, 2, 3})
KIND(mixed, struct mixed, {4, 5})
KIND(floats, struct floats, {6, 7, 8})
KIND(four, struct doubles, {9, 10, 11, 12})
KIND(aligned, struct aligned, {13, 14})
KIND(large, struct large, {{15, 16, 17, 18, 19}})
KIND(lanes, Lanes, {20, 21, 22, 23})
KIND(pair, _Complex double, 24 + 25i)
#ifdef __SIZEOF_INT128__
KIND(wide, __int128, (__int128)26 << 64 | 27)
#endif
#ifdef __FLT16_MAX__
struct halves { _Float16 a, b, c; };
KIND(halves, struct halves, {28, 29, 30})
#endif

// The argument is what the object held at the call.
static struct large changing = {{15, 16, 17, 18, 19}};

FORCED int change_and_take(int longs, ...) {
    changing.a[0] = 0;
    return take_large(longs, 0, __builtin_va_arg_pack());
}

// A long chain, whose last link has another convention on i386.
#define LINK(name, next) FORCED int name(int longs, ...) { return next(longs, __builtin_va_arg_pack()); }
#ifdef __i386__
__attribute__((regparm(3)))
#endif
LINK(link0, change_and_take)
LINK(link1, link0) LINK(link2, link1) LINK(link3, link2) LINK(link4, link3)
LINK(link5, link4) LINK(link6, link5) LINK(link7, link6) LINK(link8, link7)

int main(void) {
    try_one(), try_ints(), try_mixed(), try_floats(), try_four();
    try_aligned(), try_large(), try_lanes(), try_pair();
#ifdef __SIZEOF_INT128__
    try_wide();
#endif
#ifdef __FLT16_MAX__
    try_halves();
#endif
    return failures || !link8(0, changing, 77L, 0.5);
}
