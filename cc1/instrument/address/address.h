// -fsanitize=address, after the optimiser. Nothing here makes a block, so the order of the code and
// the loops that the optimiser found stay as they are.
#pragma once

#include "cc1/instrument/build.h"
#include "cc1/ir/edit.h"
#include "lib/c/check_shadow.h"

// ---- The steps for a function, in order

// accesses.c: tests each load and store that may be wrong.
void check_accesses(IrFunction *function, Arena *scratch);

// calls.c: tells the runtime of calls to the C library, and of those that never return.
void check_calls(IrFunction *function);

// frame.c: gives margins to the variables that a pointer can reach.
void guard_frame(IrFunction *function, Arena *scratch, const IrSink *sink);

// ---- objects.c

typedef struct Guarded {
    IrSymbol *start; // NULL in a frame
    uint64_t offset, size;
    SiteId site;
} Guarded;

// Sends a list of GuardedObjects, and returns its symbol.
IrSymbol *write_guarded(const IrSink *sink, const Guarded *objects, size_t count);

// Gives the static object margins, if it can have them.
void guard_static(IrData *data);

// The list of all that were given them, or NULL.
IrSymbol *write_guarded_statics(const IrSink *sink);

// ---- Shared

// What lowering said about the instruction's place in the source, or else just that place.
Site site_of(const IrFunction *function, const Instruction *instruction);

// Whether calls of the library function are checked. Lowering gives those a site.
bool is_checked_function(const char *link_name);

// Whether the call is sure to leave the shadow as it was.
bool keeps_shadow(const IrFunction *function, const Instruction *call);
