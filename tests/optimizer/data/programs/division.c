// Division by constants of every kind, against the same division by a variable.
#include <stdint.h>
#include <stdio.h>

static uint64_t samples[400];
static int wrong;

#define CHECK(Type, divisor, narrowing)                                                            \
    for (int i = 0; i < 400; i++) {                                                                \
        volatile Type unknown = (Type)(divisor);                                                   \
        Type n = (Type)(samples[i] narrowing);                                                     \
        wrong += n / (Type)(divisor) != n / unknown || n % (Type)(divisor) != n % unknown;         \
    }
#define TYPES(divisor, narrowing)                                                                  \
    CHECK(int32_t, divisor, narrowing) CHECK(uint32_t, divisor, narrowing)                         \
    CHECK(int64_t, divisor, narrowing) CHECK(uint64_t, divisor, narrowing)
#define BY(name, divisor)                                                                          \
    static void name(void) {                                                                       \
        TYPES(divisor, ) TYPES(divisor, &0xffff) TYPES(divisor, >> 1) TYPES(divisor, >> 33)        \
    }

BY(a, 1) BY(b, 2) BY(c, 3) BY(d, 7) BY(e, 10) BY(f, 14) BY(g, 641) BY(h, 4096) BY(j, 1000000007)
BY(k, -2) BY(l, -7) BY(m, INT32_MAX) BY(o, INT32_MIN) BY(p, 0x80000001u) BY(q, INT64_MAX - 2)
BY(r, 0x123456789abcdef) BY(s, (uint64_t)INT64_MIN + 6)

int main(void) {
    uint64_t state = 1;
    for (int i = 0; i < 400; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        uint64_t edge = (uint64_t)1 << i / 4 % 64;
        samples[i] = i >= 256 ? state : i % 4 == 3 ? -edge : edge + i % 4 - 1;
    }
    a(), b(), c(), d(), e(), f(), g(), h(), j(), k(), l(), m(), o(), p(), q(), r(), s();
    struct { char bytes[12]; } array[9], *volatile last = array + 8;
    printf("%d %td %td\n", wrong, last - array, array - last);
}
