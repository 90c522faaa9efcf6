// Atomic operations on aligned 16-byte objects. A processor has at most compare and exchange, and
// without that they take a lock.
#include "lib/runtime/atomic/atomic.h"

#ifdef __SIZEOF_INT128__
typedef Unsigned128 Word;
#define SIZED(name) name##_16

#ifdef HAS_COMPARE_EXCHANGE_16
#define compare_exchange(object, expected, desired)                                                \
    __mini_compare_exchange_16(object, expected, desired)
#else
bool exchange_any_size(size_t size, volatile void *object, void *expected,
                       const void *desired) __asm__("__atomic_compare_exchange");

static bool compare_exchange(volatile void *object, Word *expected, Word desired) {
    return exchange_any_size(sizeof desired, object, expected, &desired);
}
#endif

// Either this fails and reports the value, or it replaces zero by zero.
static Word load(volatile void *object) {
    Word value = 0;
    compare_exchange(object, &value, value);
    return value;
}

#include "lib/runtime/atomic/sized.h"
#endif
