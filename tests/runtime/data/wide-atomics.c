// Every atomic operation on objects of 16 bytes. The status is the line of the first that is wrong.
#include <pthread.h>

#define CHECK(condition) if (!(condition)) return __LINE__
#define ORDER __ATOMIC_SEQ_CST
#define BOTH(half) ((Wide)(half) << 64 | (half))

typedef unsigned __int128 Wide;
typedef struct { long first; double second; } Pair;
enum { TURNS = 20000 };

static Wide word, total;
static _Atomic Pair pair;
static _Atomic long double number = 1.5;
static _Atomic _Complex double point;
static _Atomic _BitInt(100) odd;

// The halves of `word` are always equal, unless an access is torn.
static void *race(void *argument) {
    for (unsigned long i = 0; i < TURNS; i++) {
        __atomic_store_n(&word, BOTH(i), __ATOMIC_RELAXED);
        Wide seen = __atomic_load_n(&word, ORDER), old = __atomic_exchange_n(&word, BOTH(~i), ORDER);
        if (seen == BOTH((unsigned long)seen) && old == BOTH((unsigned long)old))
            __sync_fetch_and_add(&total, BOTH(1));
    }
    return argument;
}

static const struct { _Atomic Wide number[2]; } fixed = {{1, 2}};

int main(void) {
    CHECK(fixed.number[1] == 2);
    CHECK(__atomic_load_n(&word, ORDER) == 0);
    __atomic_store_n(&word, BOTH(3) + 1, ORDER);
    CHECK(__atomic_load_n(&word, ORDER) == BOTH(3) + 1);
    CHECK(__atomic_exchange_n(&word, ~0UL, ORDER) == BOTH(3) + 1);
    CHECK(__atomic_add_fetch(&word, 1, ORDER) == (Wide)1 << 64);
    Wide expected = 0;
    CHECK(!__atomic_compare_exchange_n(&word, &expected, 7, 0, ORDER, ORDER));
    CHECK(expected == (Wide)1 << 64 && word == expected);
    CHECK(__sync_val_compare_and_swap(&word, expected, 0) == expected && word == 0);

    pair = (Pair){4, 0.5};
    Pair old = pair, new = {5, 2};
    CHECK(old.first == 4 && old.second == 0.5);
    CHECK(__atomic_compare_exchange(&pair, &old, &new, 0, ORDER, ORDER));
    __atomic_exchange(&pair, &old, &new, ORDER);
    CHECK(new.first == 5 && new.second == 2);
    CHECK((number += 2) == 3.5 && number == 3.5);
    point = 1;
    CHECK((point += 2) == 3 && point == 3);
    CHECK(--odd == -1 && odd == -1);

    pthread_t other;
    CHECK(!pthread_create(&other, 0, race, 0));
    race(0);
    CHECK(!pthread_join(other, 0) && total == BOTH(2 * TURNS));
}
