// Decimal arguments and results. One compiler builds this with -DCALLEE, and another without.
#include "check.h"

#include <stdarg.h>

typedef struct { _Decimal32 a, b; } Two;
typedef struct { _Decimal64 a; int b; } Mixed;
typedef struct { _Decimal128 a; } Wrapped;

#ifdef __x86_64__
#define OTHERWISE __attribute__((ms_abi))
#else
#define OTHERWISE __attribute__((regparm(3)))
#endif

#define MANY(Type) Type a, Type b, Type c, Type d, Type e, Type f, Type g, Type h, int i, Type j, Type k
_Decimal32 many_32(MANY(_Decimal32));
_Decimal64 many_64(MANY(_Decimal64));
_Decimal128 many_128(MANY(_Decimal128));
Mixed records(Two two, Mixed mixed, Wrapped wrapped);
Wrapped unnamed(int count, ...);
OTHERWISE _Decimal64 otherwise(_Decimal32 a, int b, _Decimal64 c, _Decimal128 d, int e, _Decimal32 f);

#ifdef CALLEE
_Decimal32 many_32(MANY(_Decimal32)) { return a + h * i - j / k; }
_Decimal64 many_64(MANY(_Decimal64)) { return a + h * i - j / k; }
_Decimal128 many_128(MANY(_Decimal128)) { return a + h * i - j / k; }

Mixed records(Two two, Mixed mixed, Wrapped wrapped) {
    return (Mixed){two.a - two.b * mixed.a + wrapped.a, mixed.b + __builtin_isinfd64(mixed.a)};
}

Wrapped unnamed(int count, ...) {
    va_list list;
    va_start(list, count);
    Wrapped sum = {0};
    while (count--) {
        sum.a += va_arg(list, _Decimal32);
        sum.a += va_arg(list, _Decimal128);
        sum.a += va_arg(list, _Decimal64);
    }
    va_end(list);
    return sum;
}

OTHERWISE _Decimal64 otherwise(_Decimal32 a, int b, _Decimal64 c, _Decimal128 d, int e, _Decimal32 f) {
    return a * b + c * e + d / f;
}
#else
int main(void) {
    CHECK(many_32(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 4) == 72.75df);
    CHECK(many_64(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 4) == 72.75dd);
    CHECK(many_128(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 4) == 72.75dl);
    Mixed mixed = records((Two){1, 2}, (Mixed){.3dd, 4}, (Wrapped){.05dl});
    CHECK(mixed.a == .45dd && mixed.b == 4);
    CHECK(unnamed(4, 1.df, .2dl, .03dd, 4.df, .5dl, .06dd, 7.df, .8dl, .09dd, 10.df, 20.dl, 30.dd).a == 73.68dl);
    CHECK(otherwise(.1df, 2, 3, 1, 4, 8) == 12.325dd);
}
#endif
