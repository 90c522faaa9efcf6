// Corners of the vectoriser that random kernels seldom reach.
#include <fenv.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#define EACH(i, count) for (int i = 0; i < (count); i++)

// ---- Signs

APART void woven_signs(long *restrict to, const unsigned *from, int count) {
    EACH(i, count) {
        to[2 * i] = (int)((from[2 * i] >> 1) - 5);
        to[2 * i + 1] = (from[2 * i + 1] >> 1) + 0x7fffffffU;
    }
}

// The promise holds for one call, and not from one turn to the next.
static void follow(int *restrict to, const int *restrict from) {
    *to = *from + 1;
}

APART void count_up(int *to, const int *from, int count) {
    EACH(i, count)
    follow(to + i, from + i);
}

static void try_integers(void) {
    static long wide[64];
    static unsigned ones[64];
    static int run[65];
    memset(ones, 255, sizeof ones);
    woven_signs(wide, ones, 32);
    count_up(run + 1, run, 64);
    printf("%lx %lx %d\n", wide[0], wide[1], run[64]);
}

// ---- Lanes that nobody wants must raise no exception

APART void add_then_subtract(float *restrict to, const float *left, const float *right) {
    to[0] = left[0] + right[0], to[1] = left[1] + right[1];
    to[2] = left[2] + right[2], to[3] = left[3] + right[3];
    to[4] = left[4] - right[4], to[5] = left[5] - right[5];
    to[6] = left[6] - right[6], to[7] = left[7] - right[7];
}

APART void scale_pair(float *restrict to, const float *from, float factor) {
    to[0] = from[0] * factor + from[2];
    to[1] = from[1] * factor + from[3];
}

APART void divide_pair(float *restrict to, const float *left, const float *right) {
    to[0] = left[0] / right[0] * left[2] + 1;
    to[1] = left[1] / right[1] * left[3] + 1;
}

APART void above_one(float *restrict to, const float *from, int count) {
    EACH(i, count)
    to[i] = from[i] == from[i] && from[i] > 1 ? 2 : 3;
}

#define SHOW_EXCEPTIONS(call)                                                                      \
    (feclearexcept(FE_ALL_EXCEPT), call, printf(#call " %x\n", fetestexcept(FE_ALL_EXCEPT)))

static void try_exceptions(void) {
    static float to[32], left[32], right[32];
    EACH(i, 8)
    left[i] = INFINITY, right[i] = i < 4 ? INFINITY : -INFINITY;
    SHOW_EXCEPTIONS(add_then_subtract(to, left, right));
    EACH(i, 32)
    left[i] = right[i] = 2;
    SHOW_EXCEPTIONS(scale_pair(to, left, INFINITY));
    SHOW_EXCEPTIONS(divide_pair(to, left, right));
    left[3] = NAN;
    SHOW_EXCEPTIONS(above_one(to, left, 32));
}

// ---- Nothing beyond an array is touched

#define STRIDED(type, stride)                                                                      \
    APART long sum_##type##stride(const void *start, int count) {                                  \
        type total = 0;                                                                            \
        EACH(i, count)                                                                             \
        total += ((const type *)start)[i * stride] * 5 ^ 3;                                        \
        return total;                                                                              \
    }                                                                                              \
    APART long back_##type##stride(const void *start, int count) {                                 \
        type total = 0;                                                                            \
        for (int i = count; i--;)                                                                  \
            total += ((const type *)start)[i * stride] * 5 ^ 3;                                    \
        return total;                                                                              \
    }
#define STRIDES(DO, type) DO(type, 1) DO(type, 2) DO(type, 3) DO(type, 4)
#define ALL_STRIDED(DO) STRIDES(DO, char) STRIDES(DO, short) STRIDES(DO, unsigned)
#define ROWS(type, stride)                                                                         \
    {sum_##type##stride, sizeof(type), stride}, {back_##type##stride, sizeof(type), stride},

ALL_STRIDED(STRIDED)

static const struct {
    long (*sum)(const void *, int);
    int size, stride;
} strided[] = {ALL_STRIDED(ROWS)};

static void try_edges(void) {
    long size = sysconf(_SC_PAGESIZE), total = 0;
    char *page = (char *)mmap(NULL, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + size;
    if (mprotect(page, size, PROT_READ | PROT_WRITE))
        abort();
    EACH(i, size)
    page[i] = i * 7;
    EACH(row, (int)(sizeof strided / sizeof *strided)) {
        for (int count = 1; count < 70; count++) {
            int length = ((count - 1) * strided[row].stride + 1) * strided[row].size;
            total += strided[row].sum(page, count) + strided[row].sum(page + size - length, count);
        }
    }
    printf("%ld\n", total);
}

// ---- Counters at the ends of their types

#define COUNTING(name, type, test, step)                                                           \
    APART void name(unsigned char *to, type i, type limit) {                                       \
        unsigned char *start = to;                                                                 \
        unsigned total = 0;                                                                        \
        for (; i test limit; i += step)                                                            \
            total += *to++ = i >> 1;                                                               \
        printf(#name " %d %lx %u\n", (int)(to - start), (long)i, total);                           \
    }

COUNTING(up_to, int, <, 1)
COUNTING(up_by_twos, unsigned, <, 2)
COUNTING(down_to, long, >, -1)
COUNTING(down_through, int, >=, -3)
COUNTING(round_to, unsigned, !=, 1)
COUNTING(round_by_threes, unsigned long, !=, 3)
COUNTING(round_narrow, unsigned char, !=, 1)

static void try_counters(void) {
    static unsigned char room[512];
    for (int count = 0; count < 70; count += 3) {
        up_to(room, INT_MAX - count, INT_MAX);
        up_to(room, INT_MIN, INT_MIN + count);
        up_by_twos(room, UINT_MAX - 2 - 2 * count, UINT_MAX - 2);
        up_by_twos(room, 0, count);
        down_to(room, LONG_MIN + count, LONG_MIN);
        down_to(room, LONG_MAX, LONG_MAX - count);
        down_through(room, INT_MAX, INT_MAX - 2 * count);
        down_through(room, INT_MIN + 3 + count, INT_MIN + 3);
        round_to(room, -20, count);
        round_by_threes(room, -30, count);
        round_narrow(room, 240, count);
    }
}

int main(void) {
    try_integers();
    try_exceptions();
    try_edges();
    try_counters();
}
