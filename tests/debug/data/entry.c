// Functions at whose start a debugger must show the arguments that were passed.
struct pair { int whole; double part; };
struct large { long first, second, third; };
#define APART __attribute__((noinline))

APART int leaf(int left, int right) {
    int product = left * right;
    return product;
}

APART int escapes(int seen, int *other) {
    return other ? *other : escapes(0, &seen) + 1;
}

APART int counts_down(int count, volatile int *turns) {
    do
        ++*turns;
    while (--count);
    return *turns;
}

APART long crowded(char tiny, struct pair pair, struct large large, long b, long c, long d, long e,
                   long stacked, long double wide) {
    _Alignas(64) volatile long aligned = tiny + pair.whole + large.third;
    return aligned + b + c + d + e + stacked + wide;
}

static inline __attribute__((always_inline)) int merged(int given) {
    return leaf(given, given);
}

int main(void) {
    volatile int turns = 0;
    turns = leaf(6, 7) - 42;
    escapes(8, 0);
    counts_down(3, &turns);
    crowded(0, (struct pair){2, 0.5}, (struct large){3, 4, 5}, 6, 7, 8, 9, 10, 11);
    return merged(turns + 9) != 144;
}
