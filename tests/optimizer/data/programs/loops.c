// Loops that are vectorised or become library calls, for every short length and every overlap.
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static
#define KERNELS(T, name)                                                                           \
    APART long name##_sum(T *a, T *b, int n) {                                                     \
        for (int i = 0; i < n; i++) a[i] = a[i] + b[i] * 3 - n;                                    \
        return 0;                                                                                  \
    }                                                                                              \
    APART long name##_swap(T *a, T *b, int n) {                                                    \
        for (int i = 1; i <= n; i++) { T t = a[i]; a[i] = b[i]; b[i] = t + 1; }                    \
        return 0;                                                                                  \
    }                                                                                              \
    APART long name##_walk(T *a, T *b, int n) {                                                    \
        T *end = a + n;                                                                            \
        while (a != end) *a++ = *b++ - 2;                                                          \
        return end - b;                                                                            \
    }                                                                                              \
    APART long name##_down(T *a, T *b, int n) {                                                    \
        while (n--) *a++ = *b++;                                                                   \
        return n;                                                                                  \
    }                                                                                              \
    APART long name##_near(T *a, T *b, int n) {                                                    \
        for (int i = 0; i < n; i++) a[i + 1] = a[i] + 1;                                           \
        for (int i = 0; i < n; i++) b[i] = b[i + 1] + 1;                                           \
        return 0;                                                                                  \
    }                                                                                              \
    APART long name##_total(T *a, T *b, int n) {                                                   \
        T total = 5;                                                                               \
        for (int i = 0; i < n; i++) total += a[i] + b[i];                                          \
        return total;                                                                              \
    }                                                                                              \
    APART long name##_fill(T *a, T *b, int n) {                                                    \
        int i = 3;                                                                                 \
        do a[i] = 0; while (++i < n);                                                              \
        for (long j = n; j > 0; j--) *b++ = 7;                                                     \
        return i;                                                                                  \
    }                                                                                              \
    APART long name##_copy(T *a, T *b, int n) {                                                    \
        T own[48];                                                                                 \
        for (int i = 0; i < n; i++) own[i] = b[i];                                                 \
        for (int i = 0; i < n; i++) a[i * 2 % 48] = own[i];                                        \
        for (int i = 0; i < n / 4; i++) a[i * (n % 4)] += b[n - i];                                \
        return 0;                                                                                  \
    }                                                                                              \
    static void name(void) {                                                                       \
        long (*kernels[])(T *, T *, int) = {name##_sum,  name##_swap,  name##_walk, name##_down,   \
                                            name##_near, name##_total, name##_fill, name##_copy};  \
        for (int k = 0; k < 8; k++) {                                                              \
            uint64_t hash = 0;                                                                     \
            for (int n = 0; n < 40; n++)                                                           \
                for (int gap = -18; gap <= 18; gap++) {                                            \
                    T memory[100];                                                                 \
                    for (int i = 0; i < 100; i++) memory[i] = i * 7 % 23;                          \
                    hash += kernels[k](memory + 20, memory + 20 + gap, n);                         \
                    for (unsigned i = 0; i < sizeof memory; i++)                                   \
                        hash = hash * 31 + ((unsigned char *)memory)[i];                           \
                }                                                                                  \
            printf(#name " %d %lx\n", k, hash);                                                    \
        }                                                                                          \
    }

KERNELS(uint8_t, bytes) KERNELS(int16_t, shorts) KERNELS(uint32_t, ints)
KERNELS(uint64_t, longs) KERNELS(float, floats) KERNELS(double, doubles)

APART uint32_t mix(const int *a, uint32_t *b, int n, uint32_t key) {
    uint32_t all = 1;
    for (unsigned i = 1; i < n; i++) {
        b[i] = (b[i] * key ^ a[i] >> 3) + (b[i] >> 5 | b[i] << 2);
        all ^= b[i];
    }
    return all;
}

// A counter that wraps must not be widened.
APART int wrapping(const char *middle) {
    int total = 0;
    for (signed char i = 120; i != -120; i++) total += middle[i];
    for (unsigned i = -3; i != 3; i++) total += middle[(int)i];
    return total;
}

int main(void) {
    bytes(), shorts(), ints(), longs(), floats(), doubles();
    int a[64];
    uint32_t b[64];
    for (int i = 0; i < 64; i++) a[i] = 1000 - i * i * 77, b[i] = i * 0x9e3779b9u;
    printf("%u\n", mix(a, b, 61, 0x85ebca6b));
    printf("%d\n", wrapping((char *)b + 128));
}
