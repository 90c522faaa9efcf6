// Every operation on 64 bits, on seeded numbers. It prints the same on any target.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef uint64_t U;
typedef int64_t S;
#define APART __attribute__((noipa))

static U state = 88172645463325252;

static U next(void) {
    static const U edges[] = {0, 1, -1, 1U << 31, (1U << 31) - 1, UINT32_MAX, (U)1 << 32,
                              (U)1 << 63, INT64_MAX, (U)INT32_MIN};
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    U shifted = (S)state >> (state >> 8 & 63);
    return state % 3 ? shifted : edges[state / 3 % 10];
}

APART static int choose_near(S x) {
    switch (x) {
    case -1: return 3;
    case 0: return 5;
    case 1 ... 9: return 7;
    default: return 11;
    }
}

APART static int choose_far(S x) {
    switch (x) {
    case INT64_MIN: return 3;
    case -4000 ... -1: return 5;
    case UINT32_MAX ... (S)1 << 40: return 7;
    default: return 11;
    }
}

APART static U gather(int count, ...) {
    va_list list;
    va_start(list, count);
    U sum = 0;
    while (count--)
        sum = sum * 3 + va_arg(list, U), sum += va_arg(list, int);
    va_end(list);
    return sum;
}

typedef struct Mixed { char tag; U number; double real; } Mixed;
APART static Mixed swap(U a, Mixed in, U b) { return (Mixed){in.tag + 1, in.number - a + b, -in.real}; }
APART static U same(U x) { return x; }
APART static unsigned mix(unsigned a, unsigned b, unsigned c) { return a - 2 * b + 3 * c; }
APART static unsigned turn(unsigned a, unsigned b, unsigned c) { return mix(c, a, b); }
APART static U bits_of(double x) { U bits; memcpy(&bits, &x, sizeof bits); return bits; }

// The two values change places in each round.
APART static double alternate(double x, double y, int count) {
    while (count--) {
        double old = x;
        x = y, y = old;
    }
    return x;
}

static U shared __attribute__((aligned(8))), t;
static S s;
static __thread U own;

#define ORDERS(a, b) ((a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b))
#define SHIFTS(n) ((a << n) + 3 * (a >> n) + 5 * ((S)a >> n) + 7 * (a << n | a >> (-n & 63)))
#define DIVISIONS(n) (a / n + 3 * (a % n) + 5 * (U)((S)a / n) + 7 * (U)((S)a % n))
#define EACH(X)                                                                                    \
    X(add, a + b) X(subtract, a - b) X(multiply, a * b) X(logic, (a & b) + 3 * (a | ~b) - (a ^ b)) \
    X(negate, -a + !b) X(widen, (S)(int)a * (int)b + (U)(unsigned)a * (unsigned)b + (signed char)a) \
    X(divide, b ? a / b + 3 * (a % b) : 0)                                                         \
    X(divide_signed, (S)b > 0 ? (S)a / (S)b + 3 * (U)((S)a % (S)b) : 0)                            \
    X(by_constant, DIVISIONS(7) + DIVISIONS(1000) * 9 + DIVISIONS(16) * 11 + DIVISIONS(0x123456789)) \
    X(by_constant_32, (unsigned)a / 7 + (U)((int)a / 7) * 3 + (unsigned)b % 10 + (U)((int)b % 1000)) \
    X(orders, ORDERS(a, b) + 32 * ORDERS((S)a, (S)b) + 1024 * ORDERS((S)(int)a, (S)(int)b))        \
    X(limits, ORDERS((S)a, 0) + 32 * ORDERS(a, (U)1 << 32) + 1024 * ORDERS((S)b, UINT32_MAX))      \
    X(shift, SHIFTS((b & 63))) X(shift_constant, SHIFTS(1) ^ SHIFTS(31) * 3 ^ SHIFTS(32) * 5 ^ SHIFTS(45)) \
    X(count, __builtin_clzll(a | 1) + 64 * __builtin_ctzll(a | (U)1 << 63) + 4096 * __builtin_popcountll(a)) \
    X(bytes, __builtin_bswap64(a)) X(choice, (a ? b : a + 5) + ((S)a < 0 ? -a : a))                \
    X(overflow, __builtin_add_overflow(a, b, &t) + 2 * __builtin_sub_overflow(a, b, &t) + 4 * __builtin_mul_overflow(a, b, &t)) \
    X(overflow_signed, __builtin_add_overflow((S)a, (S)b, &s) + 2 * __builtin_sub_overflow((S)a, (S)b, &s) + 4 * __builtin_mul_overflow((S)a, (S)b, &s)) \
    X(switches, choose_near(a) + 16 * choose_far(b))                                               \
    X(calls, gather(2, a, (int)b, b, 1) + swap(a, (Mixed){1, b, 2}, 9).number + mix(same(a), same(b) >> 32, 1) + turn(a, b, 5)) \
    X(floating, bits_of((double)(S)a) + 3 * bits_of((double)b) + bits_of((float)(S)a) + (U)(long double)a + (S)(double)((S)b / 2)) \
    X(floating_order, ORDERS((double)(int)a, (double)(int)b) + bits_of(alternate((int)a, (int)b, a & 3))) \
    X(thread, own += a)                                                                            \
    X(atomic, (__atomic_store_n(&shared, a, 5), t = __atomic_fetch_add(&shared, b, 5),             \
               t += 3 * __atomic_exchange_n(&shared, b, 5), t += __sync_val_compare_and_swap(&shared, a & 1 ? b : a, 77), \
               t += __atomic_fetch_or(&shared, a, 5), t + 5 * __atomic_load_n(&shared, 5)))

#define DEFINE(name, value) APART static U name##_of(U a, U b) { return value; }
EACH(DEFINE)

static void try(const char *name, U (*operation)(U, U)) {
    U sum = 0;
    for (int i = 0; i < 3000; i++) {
        U a = next(), b = next();
        sum = (sum ^ sum >> 29) * 1000003 + operation(a, b);
    }
    printf("%s %llx\n", name, (unsigned long long)sum);
}

int main(void) {
#define TRY(name, value) try(#name, name##_of);
    EACH(TRY)
}
