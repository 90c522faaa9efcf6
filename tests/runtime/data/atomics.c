// Threads update objects that are too big or too odd for one instruction. None may lose a count.
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 4, ROUNDS = 20000 };

typedef struct { unsigned char bytes[3]; } Odd;
typedef struct { long counts[5]; } Big;

static _Atomic unsigned __int128 wide = 0xffffffffffffff00;
static _Atomic long double real;
static _Atomic Odd odd;
static _Atomic Big big;

static void *work(void *unused) {
    for (int i = 0; i < ROUNDS; i++) {
        wide += 3;
        atomic_fetch_sub(&wide, 1);
        real += 1;
        Odd old_odd = odd, new_odd;
        do {
            new_odd = old_odd;
            new_odd.bytes[2]++;
        } while (!atomic_compare_exchange_weak(&odd, &old_odd, new_odd));
        Big old = big, new;
        do {
            assert(old.counts[0] == old.counts[4]);
            new = old;
            new.counts[0]++;
            new.counts[4]++;
        } while (!atomic_compare_exchange_strong(&big, &old, new));
    }
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    Odd last_odd = odd;
    Big last = atomic_exchange(&big, ((Big){{7}})), now = big;
    printf("%d %d %.0Lf %d %ld %ld\n", (int)(wide >> 64), (int)wide, (long double)real,
           last_odd.bytes[2], last.counts[4], now.counts[0]);
    wide = 12;
    wide &= 6;
    wide |= 1;
    wide ^= 3;
    assert(atomic_exchange(&wide, 1) == 6 && wide == 1 && !atomic_is_lock_free(&big));
}
