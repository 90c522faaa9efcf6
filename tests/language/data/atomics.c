#include "check.h"
#include <pthread.h>
#include <stdatomic.h>

enum { TURNS = 20000 };
struct triple { long a, b, c; };
static _Atomic int added;
static _Atomic unsigned char flipped;
static _Atomic double real;
static _Atomic __int128 wide;
static _Atomic struct triple triple;

static void *work(void *unused) {
    for (int i = 0; i < TURNS; i++) {
        added++, flipped ^= 1, real += 0.5, wide -= 1;
        struct triple old = triple;
        while (!atomic_compare_exchange_weak(&triple, &old, ((struct triple){old.a + 1, old.b, old.c - 1}))) {}
    }
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    work(0);
    pthread_join(thread, 0);
    struct triple last = atomic_exchange(&triple, (struct triple){0});
    CHECK(added == 2 * TURNS && !flipped && real == TURNS && wide == -2 * TURNS && last.c == -2 * TURNS);

    long numbers[4];
    long *_Atomic at = numbers;
    CHECK(at++ == numbers && (at += 2) == numbers + 3 && --at == numbers + 2);
    _Atomic _Bool truth = 1;
    _Atomic short narrow = 32767;
    _Atomic long double extended = 1;
    CHECK((truth += 1) == 1 && ++narrow == -32768 && (narrow /= 2) == -16384 && (narrow += 0.5) == -16383 && (extended *= 3) == 3);

    int plain = 12, expected = 1;
    CHECK(__atomic_fetch_and(&plain, 6, __ATOMIC_RELAXED) == 12 && __atomic_nand_fetch(&plain, 5, HIDE(5)) == ~4);
    CHECK(!__atomic_compare_exchange_n(&plain, &expected, 2, 0, 5, 5) && expected == ~4);
    CHECK(__sync_val_compare_and_swap(&plain, ~4, 9) == ~4 && __sync_sub_and_fetch(&plain, 2) == 7);
    CHECK(__sync_fetch_and_add_4(&plain, 248) == 7 && __atomic_add_fetch_1(&plain, 2, 5) == 1);
    CHECK(__atomic_exchange_4(&plain, -1, 5) == 1 && __atomic_load_2((void *)&plain, 5) == 65535);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    atomic_thread_fence(memory_order_seq_cst);
    CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
}
