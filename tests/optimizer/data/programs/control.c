// Recursion, switches, ranges and jumps of the kinds that the passes reshape.
#include <limits.h>
#include <stdio.h>

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static int divisor(int a, int b) { return b ? divisor(b, a % b) : a; }
static long mixed(long n) { return !n ? 1 : n % 2 ? n * mixed(n - 1) : n + mixed(n - 1); }
static int chain(int n, const int *outer) { int own = *outer + n; return n ? chain(n - 1, &own) : *outer; }

typedef struct { long a, b, c; } Triple;
static long by_value(Triple t) {
    if (!t.a) return t.b;
    long rest = by_value((Triple){t.a - 1, t.c, t.b});
    return rest ^ (&t.a)[rest & 1];
}

static int table(int n) {
    switch (n) {
    case -2: return 300;
    case -1: return -5;
    case 1 ... 3: return 7;
    case 4: return 9;
    default: return 1;
    }
}

static int set(long n) {
    switch (n) {
    case -20: case 0: case 9: case 43: return puts("in");
    default: return 0;
    }
}

static int complete(unsigned n) {
    switch (n & 7) {
    case 1: return puts("one");
    case 2: return puts("two");
    case 3: n++;
    case 5: return n * 3;
    case 6: return n / 3;
    }
    return -1;
}

static int ranges(int c) {
    int bits = (c >= -3 && c < 9) + 2 * (c == 4 || c == 5 || c == 6) + 4 * (c < 0 || c > 40);
    if (c != 7 && c != 8) bits += 8;
    if (c > INT_MAX - 2 || c < INT_MIN + 2) bits += 16;
    if ((unsigned char)c > 200 && (signed char)c < -10) bits += 32;
    return bits;
}

// A loop with two entries, and one made of computed gotos.
static int tangled(int n) {
    static void *const steps[] = {&&even, &&odd};
    int count = 0;
    if (n & 2) goto inside;
    for (; count < 5; count++) {
        n += 3;
    inside:
        n ^= count;
    }
even:
    if (count++ > 20) return n;
    n /= 2;
    goto *steps[n & 1];
odd:
    n = 3 * n + 1;
    goto even;
}

int main(void) {
    static volatile int samples[] = {INT_MIN, INT_MIN + 2, INT_MAX - 2, INT_MAX, 210, 250};
    for (int i = 0; i < 6; i++)
        printf("%d %d\n", ranges(samples[i]), table(samples[i]));
    for (volatile int i = -22; i < 46; i++) {
        int n = i < 0 ? -i : i;
        printf("%d %d %ld %d ", fibonacci(n % 20), divisor(n, 24), mixed(n % 18), chain(n, &n));
        printf("%d %d %d %d", table(i), ranges(i), tangled(n), complete(i));
        printf(" %d %ld\n", set(i), by_value((Triple){n, 3, 8}));
    }
}
