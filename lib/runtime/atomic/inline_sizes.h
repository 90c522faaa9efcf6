// Our compiler does atomic operations of up to eight bytes inline. These functions are for other
// callers: gcc 12 for RISC-V, gcc with -fno-inline-atomics, and probes of -latomic.
#include "lib/runtime/runtime.h"

static bool compare_exchange(volatile void *object, Word *expected, Word desired) {
    return __atomic_compare_exchange_n((volatile Word *)object, expected, desired, false,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static Word load(volatile void *object) {
    return __atomic_load_n((volatile Word *)object, __ATOMIC_SEQ_CST);
}

#include "lib/runtime/atomic/sized.h"
