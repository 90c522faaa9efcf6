// Microsoft's calling convention. With -DCALLER this is one half of a program, and without it the
// other, so that either half can come from gcc.
#include "check.h"

#define MS __attribute__((ms_abi))
#define VECTOR(element, size) element __attribute__((vector_size(size)))

typedef struct { char a[1]; } Bytes1;
typedef struct { char a[2]; } Bytes2;
typedef struct { char a[3]; } Bytes3;
typedef struct { char a[7]; } Bytes7;
typedef struct { char a[8]; } Bytes8;
typedef struct { long a[2]; } Bytes16;
typedef struct { long a[40]; } Large;
typedef struct { _Alignas(64) char a[64]; } Aligned;
typedef struct { float a; } Float;
typedef union { double a; } Double;
typedef struct {} Empty;

#define TYPES(X) \
    X(a, signed char) X(b, unsigned short) X(c, int) X(d, long) X(e, float) X(f, double) \
    X(g, long double) X(h, __int128) X(i, _Float128) X(j, _Complex float) X(k, _Complex double) \
    X(l, _Complex char) X(m, Bytes1) X(n, Bytes2) X(o, Bytes3) X(p, Bytes7) X(q, Bytes8) \
    X(r, Bytes16) X(s, Large) X(t, Aligned) X(u, Float) X(v, Double) X(w, Empty) \
    X(x, VECTOR(char, 4)) X(y, VECTOR(float, 8)) X(z, VECTOR(int, 16)) X(A, VECTOR(double, 8)) \
    X(B, VECTOR(float, 4)) X(C, VECTOR(int, 32)) X(D, VECTOR(__int128, 16))

#define DECLARE(name, type) \
    typedef type Type_##name; \
    MS Type_##name pick_##name(int which, Type_##name a, double b, Type_##name c, float d, \
                               Type_##name e, long f);
TYPES(DECLARE)

typedef MS long Worker(long);
MS double sum(const char *kinds, ...);
MS long read_large(int count, ...);
MS long spoil(Large large) __attribute__((const));
Worker busy, leaf, to_system_v, to_microsoft, with_alloca, realigned, with_both;
long from_system_v(long n);
MS long unprototyped();

// Where the attribute stands says which function it is for.
#define HAS_TYPE(value, type) _Static_assert(__builtin_types_compatible_p(__typeof__(value), type), #value)
typedef long Plain(long);
extern long (MS *pointer)(long), (*MS pointer2)(long), (MS *table[2])(long), (MS *find(long))(long);
extern MS long (*pointer3)(long), (*finder(long))(long);
extern Plain MS named;
char *MS text(void);
HAS_TYPE(pointer, Worker *);
HAS_TYPE(pointer2, Worker *);
HAS_TYPE(pointer3, Worker *);
HAS_TYPE(table[0], Worker *);
HAS_TYPE(find, Worker *(long));
HAS_TYPE(finder, MS Plain *(long));
HAS_TYPE(named, Worker);
HAS_TYPE(text, MS char *(void));
HAS_TYPE(from_system_v, __attribute__((sysv_abi)) long(long));
_Static_assert(!__builtin_types_compatible_p(Plain, Worker), "the convention is part of the type");

#ifndef CALLER

#define DEFINE(name, type) \
    MS Type_##name pick_##name(int which, Type_##name a, double b, Type_##name c, float d, \
                               Type_##name e, long f) { \
        CHECK(b == 1.5 && d == 2.5f && f == -7); \
        return which == 0 ? a : which == 1 ? c : e; \
    }
TYPES(DEFINE)

OPAQUE MS double sum_list(const char *kinds, __builtin_ms_va_list list) {
    __builtin_ms_va_list copy;
    __builtin_ms_va_copy(copy, list);
    double total = 0;
    for (; *kinds; kinds++)
        total += *kinds == 'i'   ? __builtin_va_arg(copy, int)
                 : *kinds == 'd' ? __builtin_va_arg(copy, double)
                                 : __builtin_va_arg(copy, Float).a;
    __builtin_ms_va_end(copy);
    return total;
}

MS double sum(const char *kinds, ...) {
    __builtin_ms_va_list list;
    __builtin_ms_va_start(list, kinds);
    return sum_list(kinds, list);
}

// gcc 12 passes a large argument by reference, but its va_arg forgets to follow the pointer.
MS long read_large(int count, ...) {
    __builtin_ms_va_list list;
    __builtin_ms_va_start(list, count);
    long total = 0;
    while (count--)
#ifdef __mini__
        total += __builtin_va_arg(list, Large).a[39];
#else
        total += __builtin_va_arg(list, Large *)->a[39];
#endif
    return total;
}

MS long spoil(Large large) {
    return ++*(volatile long *)&large.a[3];
}

#define DESTROY() \
    __asm__ volatile("xor %%esi, %%esi; xor %%edi, %%edi; pxor %%xmm6, %%xmm6; pxor %%xmm15, %%xmm15" \
                     ::: "rsi", "rdi", "xmm6", "xmm15", "cc")

OPAQUE long destroy(long n, volatile char *memory) {
    DESTROY();
    return n + (memory ? *memory : 1);
}

MS long leaf(long n) { volatile long local = n; DESTROY(); return local + 1; }
OPAQUE MS long busy(long n) { return n < 0 ? 0 : destroy(n, 0) + destroy(n, 0) - n - 1; }
MS long to_system_v(long n) { return destroy(n, 0); }
MS long to_microsoft(long n) { return busy(n); }
long from_system_v(long n) { return busy(n); }
MS long with_alloca(long n) { char a[n]; a[0] = 1; return destroy(n, a); }
MS long realigned(long n) { _Alignas(64) char a[9000]; a[0] = 1; return destroy(n, a); }
MS long with_both(long n) { _Alignas(64) char a = 0, b[n]; b[0] = 1; return destroy(destroy(n, &a), b); }
MS long unprototyped(a, b, c) char a; float b; long c; { return a + b + c; }

#else

// Calls the function with a known value in registers that only this convention preserves.
static OPAQUE void check_preserved(Worker *worker) {
    register long rsi __asm__("rsi") = 11, rdi __asm__("rdi") = 12, rcx __asm__("rcx") = 20;
    register double xmm6 __asm__("xmm6") = 13, xmm15 __asm__("xmm15") = 14;
    long result = (long)worker;
    __asm__ volatile("mov %%rsp, %%rbx; sub $256, %%rsp; and $-16, %%rsp; call *%%rax; mov %%rbx, %%rsp"
                     : "+a"(result), "+r"(rsi), "+r"(rdi), "+r"(rcx), "+x"(xmm6), "+x"(xmm15)
                     :
                     : "rbx", "rdx", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
                       "xmm5", "memory", "cc");
    CHECK(result == 21 && rsi == 11 && rdi == 12 && xmm6 == 13 && xmm15 == 14);
}

// Every byte is 0x80 or more, so that a long double is a valid one.
static void fill(void *object, unsigned long size) {
    static unsigned char next;
    for (unsigned long i = 0; i < size; i++)
        ((unsigned char *)object)[i] = 0x80 + next++ % 61;
}

#define TRY(name, type) \
    for (int which = 0; which < 3; which++) { \
        Type_##name given[3]; \
        fill(given, sizeof given); \
        Type_##name got = pick_##name(which, given[0], 1.5, given[1], 2.5f, given[2], -7); \
        CHECK(!__builtin_memcmp(&got, &given[which], _Generic(got, long double: 10, default: sizeof got))); \
    }

static inline MS long double inlined(Bytes3 bytes, long double number) {
    return ++bytes.a[2] + number;
}

int main(void) {
    TYPES(TRY)
    CHECK(sum("") == 0);
    CHECK(sum("didfdi", 0.5, 2, HIDE(4.0), (Float){8}, 16.0, 32) == 62.5);
    Large large = {.a[3] = 5, .a[39] = 9};
    CHECK(read_large(5, large, large, large, large, large) == 45);
    for (int i = 0; i < HIDE(3); i++)
        CHECK(spoil(large) == 6 && large.a[3] == 5);
    Worker *workers[] = {busy, leaf, to_system_v, to_microsoft, with_alloca, realigned, with_both};
    for (int i = 0; i < 7; i++) {
        check_preserved(workers[i]);
        CHECK(workers[i](i + 1) == i + 2);
    }
    CHECK(from_system_v(4) == 5);
    CHECK(unprototyped(1, 2.0, 3L) == 6);
    Bytes3 bytes = {{1, 2, 3}};
    CHECK(inlined(bytes, 0.5) == 4.5 && bytes.a[2] == 3);
}

#endif
