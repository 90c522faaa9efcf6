// What the generic parts of the runtime need to know about i386.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define HAS_BARE_SIGNAL_FRAMES // see unwind/signal.c

// The registers that the unwinder treats apart, as DWARF numbers them.
enum {
    REGISTER_EXCEPTION = 0,   // %eax, in which a landing pad receives the exception
    REGISTER_SELECTOR = 2,    // %edx, which tells it which handler to run
    REGISTER_STACK = 4,       // %esp
    REGISTER_FRAME = 5,       // %ebp
    REGISTER_INSTRUCTION = 8, // %eip
    REGISTER_COUNT
};

// The x87's control word numbers the rounding modes and the exceptions just as
// lib/floating/core/number.h does.
static inline unsigned read_control_word(void) {
    uint16_t word;
    __asm__ volatile("fnstcw %0" : "=m"(word));
    return word;
}

static inline unsigned read_rounding_mode(void) {
    enum { ROUNDING_FIELD_SHIFT = 10 };
    return read_control_word() >> ROUNDING_FIELD_SHIFT & 3;
}

// Whether the program has asked for a signal, as feenableexcept does.
static inline bool is_trapped(int exception) {
    return !(read_control_word() & exception);
}
