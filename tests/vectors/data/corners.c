#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#define V(n, t, s) typedef t n __attribute__((vector_size(s)));
V(v4, int, 16)
V(v8, int, 32) V(f8, float, 32) V(i2, int, 8) V(f2, float, 8) V(l1, long, 8) V(d1, double, 8)
    V(w2, __int128, 32) V(w1, __int128, 16) V(e2, long double, 32) V(q2, _Float128, 32)
        V(big, int, 128) V(c4, char, 4) V(v16, int, 64)
#define SHOW(v)                                                                                    \
    do {                                                                                           \
        __typeof__(v) c_ = v;                                                                      \
        for (unsigned k = 0; k < sizeof c_ / sizeof c_[0]; k++)                                    \
            printf("%ld ", (long)c_[k]);                                                           \
        puts(#v);                                                                                  \
    } while (0)
#define NI __attribute__((noipa))
            static inline __attribute__((always_inline)) v8 generic(v8 a, v8 b) {
    return a * b + 1;
}
NI __attribute__((target("avx2"))) void uses(v8 *p) {
    *p = generic(*p, *p);
}
NI __attribute__((target("avx2"))) void asms(v8 *p, i2 *q) {
    v8 a = *p;
    __asm__("vpaddd %1, %1, %0" : "=x"(a) : "v"(a));
    __asm__("vpaddd %1, %0, %0" : "+x"(a) : "xm"(*p));
    register v8 r __asm__("ymm5") = a;
    __asm__("vpslld $1, %t0, %t0" : "+x"(r));
    __asm__("vpaddd %x1, %x1, %x0" : "=x"(*q) : "x"(r));
    __asm__("addq $1,%0" : "+r"(*q));
    __asm__("incq %0" : "+m"(*q));
    *p = r;
}
NI w2 wide(w2 a, w2 b) {
    return a * b - (a < b);
}
NI w1 wide1(w1 a) {
    return -a << 1;
}
NI e2 ext(e2 a) {
    return a * a + 1;
}
NI q2 quad(q2 a) {
    q2 b = a;
    b[0] = a[1] + 1;
    return -b;
}
NI big bg(big a) {
    return __builtin_shuffle(a + 1, a);
}
NI l1 one(l1 a, d1 b) {
    return a * 3 + __builtin_convertvector(b, l1);
}
NI d1 oned(d1 b) {
    return b * 2;
}
NI f2 half(f2 a, f2 b) {
    return a / b;
}
NI long bits(i2 a) {
    return (long)(a + 1);
}
NI __int128 bits2(v4 a) {
    return (__int128)(a + (v4)(__int128)5);
}
NI __attribute__((ms_abi)) i2 ms(i2 a, v4 b, v8 c, f2 d) {
    return a + b[1] + c[7] + (int)d[1];
}
NI v8 dyn(v8 a, int n) {
    char *p = alloca(n);
    p[0] = 1;
    a += 2;
    printf("%d\n", p[0]);
    return a * a;
}
NI v8 rec(v8 a, int n) {
    return n ? rec(a + n, n - 1) : a;
}
jmp_buf jb;
_Atomic i2 at;
volatile v8 vol = {1, 2};
static const v16 table = {1, 2, 3};
struct __attribute__((packed)) P {
    char c;
    v8 v;
    i2 w;
} pk = {1, {1, 2, 3}, {4, 5}};
union U {
    v8 v;
    v4 h[2];
    char c[32];
    struct {
        int a : 3;
        long b;
    } s;
};
NI int un(v8 a) {
    union U u = {a};
    u.s.a = 2;
    u.c[17]++;
    u.h[0] += u.h[1];
    return u.v[0] + u.c[1] + u.s.b;
}
NI v4 sw(int k, v4 a) {
    switch (k) {
    case 0: a++;
    case 1: a--; break;
    case 2: a = -a;
    default: a <<= 1;
    }
    return k ? a : a ^ 1;
}
int main(void) {
    v8 a = {1, 2, 3, 4, 5, 6, 7, 8};
    i2 q;
    uses(&a);
    SHOW(a);
    asms(&a, &q);
    SHOW(a);
    SHOW(q);
    SHOW(wide((w2){1, 5}, (w2){2, 3}));
    SHOW(wide1((w1){4}));
    SHOW(ext((e2){2, 3}));
    SHOW(quad((q2){2, 3}));
    SHOW(bg((big){3, 2, 1}));
    SHOW(one((l1){2}, (d1){4}));
    SHOW(oned((d1){4}));
    SHOW(half((f2){8, 9}, (f2){2, 3}));
    printf("%lx %lx\n", bits(q), (long)(bits2((v4){1, 2, 3, 4}) >> 40));
    SHOW(ms(q, (v4){1, 2}, a, (f2){1, 2}));
    SHOW(dyn(a, 5));
    SHOW(rec(a, 4));
    at = q;
    at += q;
    SHOW(({
        i2 t = at;
        t;
    }));
    vol += a;
    vol[3] = 9;
    SHOW(({
        v8 t = vol;
        t;
    }));
    SHOW(table + 1);
    pk.v += 2;
    pk.w *= 2;
    SHOW(pk.v);
    SHOW(pk.w);
    printf("%d\n", un(a));
    for (int k = 0; k < 4; k++)
        SHOW(sw(k, (v4){1, 2, 3, 4}));
    if (!setjmp(jb))
        longjmp(jb, 1);
    SHOW(a);
    SHOW(__builtin_shufflevector(q, a, 0, 9, 3, 1));
    SHOW(__builtin_convertvector((v4){1, -2, 3, 400}, c4));
    printf("%d %d\n", __builtin_constant_p(a), (int)sizeof(a > a));
}
