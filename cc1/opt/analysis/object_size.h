// How many bytes lie ahead of an address, for __builtin_object_size and its dynamic twin.
#pragma once

#include "cc1/ir/ir.h"

// The call's operands whose product is the size of the block that it returns. The first is 0 if it
// is not known to allocate, and the second if one is enough.
typedef struct Factors {
    uint32_t first, second;
} Factors;

Factors allocation_factors(const IrFunction *function, Value call);

// Whether this calls the C library's function of that name, with that many arguments.
bool calls_library(const IrFunction *function, Value call, const char *name, uint32_t count);

// For the address at which an object starts. False if its size is not a known constant.
bool size_of_object(const IrFunction *function, Value base, uint64_t *size);

// For an address at a known offset in an object. If it is chosen from several, the answer is the
// least or the greatest.
bool room_after(const IrFunction *function, Value address, bool wants_least, uint64_t *room);
