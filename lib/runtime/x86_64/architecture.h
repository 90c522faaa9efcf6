// What the generic parts of the runtime need to know about x86-64.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define HAS_COMPARE_EXCHANGE_16

// The registers that the unwinder treats apart, as DWARF numbers them.
enum {
    REGISTER_EXCEPTION = 0,    // %rax, in which a landing pad receives the exception
    REGISTER_SELECTOR = 1,     // %rdx, which tells it which handler to run
    REGISTER_FRAME = 6,        // %rbp
    REGISTER_STACK = 7,        // %rsp
    REGISTER_INSTRUCTION = 16, // %rip
    REGISTER_COUNT
};

// MXCSR controls the arithmetic of SSE. It numbers the rounding modes and the exceptions just as
// lib/floating/core/number.h does.
uint32_t __mini_read_mxcsr(void);

static inline unsigned read_rounding_mode(void) {
    enum { ROUNDING_FIELD_SHIFT = 13 };
    return __mini_read_mxcsr() >> ROUNDING_FIELD_SHIFT & 3;
}

// Whether the program has asked for a signal, as feenableexcept does.
static inline bool is_trapped(int exception) {
    enum { MASK_FIELD_SHIFT = 7 };
    return !(__mini_read_mxcsr() >> MASK_FIELD_SHIFT & exception);
}
