// Prints the lanes of each result, for comparison with what gcc makes of it.
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#define VECTOR(n, t, s) typedef t n __attribute__((vector_size(s)))
VECTOR(int4, int, 16);
VECTOR(int8, int, 32);
VECTOR(float8, float, 32);
VECTOR(int2, int, 8);
VECTOR(float2, float, 8);
VECTOR(long1, long, 8);
VECTOR(double1, double, 8);
VECTOR(huge2, __int128, 32);
VECTOR(huge1, __int128, 16);
VECTOR(extended2, long double, 32);
VECTOR(quad2, _Float128, 32);
VECTOR(int32, int, 128);
VECTOR(char4, char, 4);
VECTOR(int16, int, 64);
#define SHOW(v)                                                                                    \
    do {                                                                                           \
        __typeof__(v) copy = v;                                                                    \
        for (unsigned k = 0; k < sizeof copy / sizeof copy[0]; k++)                                \
            printf("%ld ", (long)copy[k]);                                                         \
        puts(#v);                                                                                  \
    } while (0)
#define APART __attribute__((noipa))
static inline __attribute__((always_inline)) int8 generic(int8 a, int8 b) {
    return a * b + 1;
}
APART __attribute__((target("avx2"))) void inlines_generic(int8 *p) {
    *p = generic(*p, *p);
}
APART __attribute__((target("avx2"))) void in_asm(int8 *p, int2 *q) {
    int8 a = *p;
    __asm__("vpaddd %1, %1, %0" : "=x"(a) : "v"(a));
    __asm__("vpaddd %1, %0, %0" : "+x"(a) : "xm"(*p));
    register int8 r __asm__("ymm5") = a;
    __asm__("vpslld $1, %t0, %t0" : "+x"(r));
    __asm__("vpaddd %x1, %x1, %x0" : "=x"(*q) : "x"(r));
    __asm__("addq $1,%0" : "+r"(*q));
    __asm__("incq %0" : "+m"(*q));
    *p = r;
}
APART huge2 on_huge(huge2 a, huge2 b) {
    return a * b - (a < b);
}
APART huge1 on_one_huge(huge1 a) {
    return -a << 1;
}
APART extended2 on_extended(extended2 a) {
    return a * a + 1;
}
APART quad2 on_quad(quad2 a) {
    quad2 b = a;
    b[0] = a[1] + 1;
    return -b;
}
APART int32 on_large(int32 a) {
    return __builtin_shuffle(a + 1, a);
}
APART long1 on_one_long(long1 a, double1 b) {
    return a * 3 + __builtin_convertvector(b, long1);
}
APART double1 on_one_double(double1 b) {
    return b * 2;
}
APART float2 divide_pair(float2 a, float2 b) {
    return a / b;
}
APART long to_long(int2 a) {
    return (long)(a + 1);
}
APART __int128 to_huge(int4 a) {
    return (__int128)(a + (int4)(__int128)5);
}
APART __attribute__((ms_abi)) int2 microsoft(int2 a, int4 b, int8 c, float2 d) {
    return a + b[1] + c[7] + (int)d[1];
}
APART int8 with_alloca(int8 a, int n) {
    char *p = alloca(n);
    p[0] = 1;
    a += 2;
    printf("%d\n", p[0]);
    return a * a;
}
APART int8 recursive(int8 a, int n) {
    return n ? recursive(a + n, n - 1) : a;
}
jmp_buf buffer;
_Atomic int2 atomic;
volatile int8 changing = {1, 2};
static const int16 table = {1, 2, 3};
struct __attribute__((packed)) packed {
    char c;
    int8 v;
    int2 w;
} packed = {1, {1, 2, 3}, {4, 5}};
union overlay {
    int8 v;
    int4 h[2];
    char c[32];
    struct {
        int a : 3;
        long b;
    } s;
};
APART int through_union(int8 a) {
    union overlay u = {a};
    u.s.a = 2;
    u.c[17]++;
    u.h[0] += u.h[1];
    return u.v[0] + u.c[1] + u.s.b;
}
APART int4 choose(int k, int4 a) {
    switch (k) {
    case 0: a++;
    case 1: a--; break;
    case 2: a = -a;
    default: a <<= 1;
    }
    return k ? a : a ^ 1;
}
int main(void) {
    int8 a = {1, 2, 3, 4, 5, 6, 7, 8};
    int2 q;
    inlines_generic(&a);
    SHOW(a);
    in_asm(&a, &q);
    SHOW(a);
    SHOW(q);
    SHOW(on_huge((huge2){1, 5}, (huge2){2, 3}));
    SHOW(on_one_huge((huge1){4}));
    SHOW(on_extended((extended2){2, 3}));
    SHOW(on_quad((quad2){2, 3}));
    SHOW(on_large((int32){3, 2, 1}));
    SHOW(on_one_long((long1){2}, (double1){4}));
    SHOW(on_one_double((double1){4}));
    SHOW(divide_pair((float2){8, 9}, (float2){2, 3}));
    printf("%lx %lx\n", to_long(q), (long)(to_huge((int4){1, 2, 3, 4}) >> 40));
    SHOW(microsoft(q, (int4){1, 2}, a, (float2){1, 2}));
    SHOW(with_alloca(a, 5));
    SHOW(recursive(a, 4));
    atomic = q;
    atomic += q;
    SHOW(({
        int2 t = atomic;
        t;
    }));
    changing += a;
    changing[3] = 9;
    SHOW(({
        int8 t = changing;
        t;
    }));
    SHOW(table + 1);
    packed.v += 2;
    packed.w *= 2;
    SHOW(packed.v);
    SHOW(packed.w);
    printf("%d\n", through_union(a));
    for (int k = 0; k < 4; k++)
        SHOW(choose(k, (int4){1, 2, 3, 4}));
    if (!setjmp(buffer))
        longjmp(buffer, 1);
    SHOW(a);
    SHOW(__builtin_shufflevector(q, a, 0, 9, 3, 1));
    SHOW(__builtin_convertvector((int4){1, -2, 3, 400}, char4));
    printf("%d %d\n", __builtin_constant_p(a), (int)sizeof(a > a));
}
