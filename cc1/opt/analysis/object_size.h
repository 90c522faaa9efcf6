// How many bytes lie ahead of an address, for __builtin_object_size.
#pragma once

#include "cc1/ir/ir.h"

// The bits of that builtin's second argument.
enum { OF_MEMBER = 1, AT_LEAST = 2 };

// For the address at which an object starts. False if its size is not known.
bool size_of_object(const IrFunction *function, Value base, uint64_t *size);

// For an address at a known offset in an object. If it is chosen from several, the answer is the
// least or the greatest, as `kind` asks.
bool room_after(const IrFunction *function, Value address, unsigned kind, uint64_t *room);
