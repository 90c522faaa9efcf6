// Each shape of frame must keep its variables apart and aligned, and let an unwinder through.
#include <execinfo.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define SEPARATE __attribute__((noinline))

static int depth_of_main;

SEPARATE static int depth(void) {
    void *addresses[32];
    return backtrace(addresses, 32);
}

SEPARATE static long many(long a, long b, long c, long d, long e, long f, long g, long h) {
    CHECK((uintptr_t)__builtin_frame_address(0) % 16 == 0);
    return a + b + c + d + e + f + g * h;
}

SEPARATE static void fill(void *memory, size_t size, size_t alignment) {
    CHECK((uintptr_t)memory % alignment == 0);
    memset(memory, 7, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

SEPARATE static int over_aligned(int n) {
    _Alignas(128) char block[128];
    fill(block, sizeof block, 128);
    CHECK(depth() == depth_of_main + 1);
    return block[n] + n;
}

SEPARATE static int growing(int n) {
    char *first = __builtin_alloca(n);
    fill(first, n, 16);
    CHECK(many(1, 2, 3, 4, 5, 6, n, n) == 21 + n * n);
    CHECK(depth() == depth_of_main + 1);
    return first[0] + first[n - 1];
}

SEPARATE static int both(int n) {
    _Alignas(64) char fixed[64];
    _Alignas(256) char variable[n];
    fill(fixed, sizeof fixed, 64);
    fill(variable, n, 256);
    CHECK(many(1, 2, 3, 4, 5, 6, n, 0) == 21);
    CHECK(depth() == depth_of_main + 1);
    return fixed[0] + fixed[63] + variable[0] + variable[n - 1];
}

SEPARATE static int early_exit(int n) {
    if (n == 0)
        return 0;
    CHECK(depth() == depth_of_main + 1);
    return n + 1;
}

int main(int argc, char **argv) {
    (void)argv;
    depth_of_main = depth();
    CHECK(over_aligned(argc) == 8);
    CHECK(growing(argc + 32) == 14);
    CHECK(both(argc + 4) == 28);
    CHECK(early_exit(argc - 1) + early_exit(argc) == 2);
    return 0;
}
