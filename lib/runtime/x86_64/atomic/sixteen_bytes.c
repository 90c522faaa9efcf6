// Atomic operations on aligned 16-byte objects. The processor has just one, compare and exchange,
// so each of the others repeats that until no other thread has come between its read and write.
#include "lib/runtime/atomic/atomic.h"

ATOMIC_FUNCTION(bool, compare_exchange_16, volatile void *object, Unsigned128 *expected,
                Unsigned128 desired) {
    return __mini_compare_exchange_16(object, expected, desired);
}

// Either this fails and reports the value, or it replaces zero by zero.
ATOMIC_FUNCTION(Unsigned128, load_16, volatile void *object) {
    Unsigned128 value = 0;
    __mini_compare_exchange_16(object, &value, value);
    return value;
}

// The first read may be torn, which only costs another turn.
#define UPDATE(name, new_value, result)                                                            \
    ATOMIC_FUNCTION(Unsigned128, name, volatile void *object, Unsigned128 operand) {               \
        Unsigned128 old = *(volatile Unsigned128 *)object;                                         \
        while (!__mini_compare_exchange_16(object, &old, new_value))                               \
            continue;                                                                              \
        return result;                                                                             \
    }

#define OPERATION(name, new_value)                                                                 \
    UPDATE(fetch_##name##_16, new_value, old)                                                      \
    UPDATE(name##_fetch_16, new_value, new_value)

UPDATE(exchange_16, operand, old)
OPERATION(add, (old + operand))
OPERATION(sub, (old - operand))
OPERATION(and, (old & operand))
OPERATION(or, (old | operand))
OPERATION(xor, (old ^ operand))
OPERATION(nand, ~(old &operand))

ATOMIC_FUNCTION(void, store_16, volatile void *object, Unsigned128 value) {
    __mini_atomic_exchange_16(object, value);
}
