// Writes the address of a memory operand from the ModRM and SIB bytes and the displacement. It
// shows how the address was encoded, not only where it leads: `0x0(%rax)` is not `(%rax)`.
#pragma once

#include "binutils/objdump/x86/pattern.h"

// Both write into reserved space, and return the end.
char *write_address(char *at, const Encoding *encoding, const Pattern *pattern, bool is_intel);

static inline char *write_number(char *at, uint64_t value) {
    *at++ = '0';
    *at++ = 'x';
    return write_hex(at, value, 1);
}
