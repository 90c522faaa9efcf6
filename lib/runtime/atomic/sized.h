// The atomic operations on objects of one size, such as __atomic_fetch_add_16, from one of them:
// compare and exchange. Each of the others repeats that until no other thread has come between its
// read and its write. Before including this, define
//
//     Word                 an unsigned integer of that size
//     SIZED(name)          the name with the size after it
//     compare_exchange()   as __atomic_compare_exchange_n, without the last three arguments
//     load()               as __atomic_load_n, without the last
#include "lib/runtime/atomic/atomic.h"

#define SIZED_FUNCTION(Result, name, ...) ATOMIC_FUNCTION(Result, name, __VA_ARGS__)

SIZED_FUNCTION(bool, SIZED(compare_exchange), volatile void *object, Word *expected, Word desired) {
    return compare_exchange(object, expected, desired);
}

SIZED_FUNCTION(Word, SIZED(load), volatile void *object) {
    return load(object);
}

SIZED_FUNCTION(bool, SIZED(test_and_set), volatile void *object) {
    return __atomic_test_and_set(object, __ATOMIC_SEQ_CST);
}

// The first read may be torn, which only costs another turn.
#define UPDATE_BODY(new_value, result)                                                             \
    {                                                                                              \
        Word old = *(volatile Word *)object;                                                       \
        while (!compare_exchange(object, &old, new_value))                                         \
            continue;                                                                              \
        return result;                                                                             \
    }

#define UPDATE(Result, name, new_value, result)                                                    \
    SIZED_FUNCTION(Result, SIZED(name), volatile void *object, Word operand)                       \
    UPDATE_BODY(new_value, result)

#define FOR_EACH_OPERATION(OPERATION)                                                              \
    OPERATION(add, (old + operand))                                                                \
    OPERATION(sub, (old - operand))                                                                \
    OPERATION(and, (old & operand))                                                                \
    OPERATION(or, (old | operand))                                                                 \
    OPERATION(xor, (old ^ operand))                                                                \
    OPERATION(nand, ~(old & operand))

#define BOTH_UPDATES(name, new_value)                                                              \
    UPDATE(Word, fetch_##name, new_value, old)                                                     \
    UPDATE(Word, name##_fetch, new_value, new_value)

UPDATE(Word, exchange, operand, old)
FOR_EACH_OPERATION(BOTH_UPDATES)
UPDATE(void, store, operand, )
