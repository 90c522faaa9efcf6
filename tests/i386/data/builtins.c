// The builtins that are lowered in a way of their own where a word has 32 bits.
#include <stdint.h>
#include <stdio.h>

static const int64_t edges[] = {0,         1,          -1,        3,         INT32_MIN,    INT32_MAX,
                                UINT32_MAX, 1LL << 32, INT64_MIN, INT64_MAX, INT64_MAX / 3};
enum { EDGE_COUNT = sizeof edges / sizeof *edges };

#define SHOW(operation, Left, Right, Result)                                                       \
    for (int i = 0; i < EDGE_COUNT * EDGE_COUNT; i++) {                                            \
        Result result;                                                                             \
        int overflowed = __builtin_##operation##_overflow((Left)edges[i / EDGE_COUNT],             \
                                                          (Right)edges[i % EDGE_COUNT], &result);  \
        printf("%d %llx\n", overflowed, (unsigned long long)result);                               \
    }
#define SHOW_ALL(...) SHOW(add, __VA_ARGS__) SHOW(sub, __VA_ARGS__) SHOW(mul, __VA_ARGS__)

static void *buffer[5];

__attribute__((noinline)) static void leave(void) {
    __builtin_longjmp(buffer, 1);
}

static const struct {
    long double number;
    int after;
} neighbours = {1.5L, 7};

int main(void) {
    SHOW_ALL(int64_t, uint64_t, int64_t)
    SHOW_ALL(int64_t, int64_t, uint64_t)
    SHOW_ALL(int32_t, uint32_t, int32_t)
    SHOW_ALL(uint64_t, int32_t, int16_t)
    if (!__builtin_setjmp(buffer))
        leave();
    uint64_t earlier = __builtin_ia32_rdtsc();
    printf("%d %Lg %d\n", __builtin_ia32_rdtsc() - earlier < 1ULL << 48, neighbours.number,
           *(const volatile int *)&neighbours.after);
}
