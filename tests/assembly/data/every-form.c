// Reaches most of the instructions and addressing forms that the compiler can write, and names
// that mean something else in Intel syntax.
#include <stdarg.h>
#include <stdatomic.h>

int rax = 1, and = 2, byte[4], *offset = &rax;
extern _Thread_local long tls;
typedef int v4 __attribute__((vector_size(16)));
struct big {
    char bytes[999];
};
void take(struct big, long double, ...);

static int shl(void) {
    return rax + and + byte[and] + *offset;
}

long integers(long a, unsigned b, signed char c, unsigned short d, long *p) {
    p[b] -= c * 9 + d / b + a % 3 + (a >> c) + (b << 3) + ~a + -a + 0x123456789;
    tls += __builtin_clz(b) + __builtin_ctzl(a) + __builtin_bswap32(b) + shl();
    return __builtin_mul_overflow(a, *p, p) ? (long)((__int128)a * b >> 64) : a < c;
}

double floats(float f, double d, long double x, int i, unsigned long u) {
    x = (x - d) / (x * f + i) - -x;
    return f == d || x < f ? (long)x + (int)f - u : __builtin_fabs(d) / -f;
}

v4 vectors(v4 a, v4 b) {
    return (a + b) ^ (a - b);
}

int atomics(atomic_int *n, int expected) {
    *n = 1;
    atomic_thread_fence(memory_order_seq_cst);
    return atomic_fetch_add(n, 2) + atomic_compare_exchange_strong(n, &expected, 3);
}

int frames(int n, void (*f)(void *), ...) {
    _Alignas(64) struct big aligned = {0};
    char variable[n];
    va_list list;
    va_start(list, f);
    f(variable);
    take(aligned, va_arg(list, long double), n);
    va_end(list);
    static void *const labels[] = {&&even, &&odd};
    goto *labels[n & 1];
even:
    __builtin_prefetch(variable);
odd:
    return n;
}
