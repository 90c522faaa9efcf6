// Types on which the psABI is silent or easy to misread. One side is built with -DCALLER. If the
// two sides disagree on where such a value goes, the arguments after it arrive in the wrong place.
#include <stdarg.h>

#include "check.h"

#define SIX long, long, long, long, long, long
#define NAMED_SIX long a, long b, long c, long d, long e, long f

#ifdef CALLER
#define FUNCTIONS(n) \
    void early##n(T##n, long, double), late##n(SIX, T##n, long), listed##n(int, ...); \
    T##n result##n(long); \
    __attribute__((constructor)) static void test##n(void) { \
        static T##n t; \
        early##n(t, n, n); \
        late##n(0, 0, 0, 0, 0, 0, t, n); \
        listed##n(0, t, n##L, n##.0, t, t, t, t, t, n##L); \
        result##n(n); \
    }
int main(void) {}
#else
#define FUNCTIONS(n) \
    void early##n(T##n t, long x, double y) { CHECK(x == n && y == n); } \
    void late##n(NAMED_SIX, T##n t, long x) { CHECK(x == n); } \
    void listed##n(int first, ...) { \
        va_list list; \
        va_start(list, first); \
        va_arg(list, T##n); \
        CHECK(va_arg(list, long) == n && va_arg(list, double) == n); \
        for (int i = 0; i < 5; i++) \
            va_arg(list, T##n); \
        CHECK(va_arg(list, long) == n); \
    } \
    T##n result##n(long x) { static T##n t; CHECK(x == n); return t; }
#endif
#define NUMBERED(n, ...) typedef __VA_ARGS__ T##n; FUNCTIONS(n)
#define EXPANDED(n, ...) NUMBERED(n, __VA_ARGS__)
#define TRY(...) EXPANDED(__LINE__, __VA_ARGS__)
#define PACKED __attribute__((packed))

TRY(struct {int :8;})
TRY(struct {long :64; long :64;})
TRY(struct {long :64; long :64; long :64;})
TRY(struct {struct {int :8;} a[9]; })
TRY(struct {long :64; long :64; long :64; int z[0];})
TRY(struct {struct {long :64; long :64; long :64;} e; int z[];})
TRY(struct {float f; int z[0];})
TRY(struct {float f; int z[];})
TRY(struct {double f; int z[0];})
TRY(struct {int z[0]; float f;})
TRY(struct {float f; int z[0]; float g;})
TRY(struct {float f; struct {int a[5];} z[0];})
TRY(struct {float f; struct {int a[3];} z[0];})
TRY(struct {float f; struct {float a; int b;} z[0];})
TRY(struct {float f; struct {int z[0];} e;})
TRY(struct {float f; struct {} e;})
TRY(struct {float f; union {int :0;} e;})
TRY(struct {double f; union {int :0;} e; double g;})
TRY(struct PACKED {char c; int z[0];})
TRY(struct PACKED {char c; int z[];})
TRY(struct PACKED {long c; long double z[0];})
TRY(union {float f; int :0;})
TRY(union {double f[2]; __int128 :0;})
TRY(union {double f[2]; __int128 :3;})
TRY(union {double f[2]; __int128 :70;})
TRY(union {long double f; int :0;})
TRY(struct {float f; int :0; float g;})
TRY(struct {char c; union {int :17;} u;})
TRY(struct {char c; union {int :7;} u;})
TRY(struct {char c; union {int :0; char d;} u;})
TRY(struct {short c; union {int :16;} u;})
TRY(struct {char c; struct {int :32;} u;})
TRY(struct {char c; struct {int :16;} u;})
TRY(struct {char c; struct {int :17;} u;})
TRY(struct PACKED {char c; struct {int a:32;} u;})
TRY(struct PACKED {char c; struct PACKED {int a:32;} u;})
TRY(struct PACKED {char c; int a:32;})
TRY(struct PACKED {char c; union PACKED {int a:17;} u;})
TRY(struct {struct PACKED {int i; char c;} a[2];})
TRY(struct {struct PACKED {float i; char c;} a[3];})
TRY(__int128 __attribute__((vector_size(16))))
TRY(long __attribute__((vector_size(8))))
TRY(struct {long __attribute__((vector_size(8))) v;})
TRY(union {long l[2]; union {long double d; long l;} u;})
TRY(struct {float f; _Complex float c;})
TRY(struct {float f; struct {_Complex float c;} z[0];})
TRY(double __attribute__((vector_size(32))))
TRY(struct {char c; int v __attribute__((vector_size(64)));})
#pragma pack(1)
TRY(struct {char c; struct {int a:32;} u;})
TRY(struct {char c; int a:32;})
TRY(struct {char c; struct {char d; int a:16;} u;})
