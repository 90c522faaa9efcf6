// Which accesses to memory may touch the same bytes.
//
// An address is a base plus a constant, and two with one base are compared by their offsets.
// Otherwise what counts is the object that each lies in. Two named objects are distinct, and one
// whose address never escapes cannot be reached through any other pointer. Last come the tags,
// with what `restrict` and the types promise: see promises.c.
#pragma once

#include "cc1/opt/analysis/objects.h"

// The bytes that an access touches.
typedef struct Extent {
    Value base;
    int64_t offset;
    uint64_t size;
    Object object;
    bool is_unshared; // the object's address does not escape
    AccessTag tag;
} Extent;

typedef struct Aliases {
    const IrFunction *function;
    Arena *scratch;
    bool *slot_escapes; // found when it is first needed
    bool *is_private; // likewise, for the calls that allocate among the first `value_count` values
    size_t value_count;
} Aliases;

Extent extent_at(Aliases *aliases, Value address, uint64_t size); // with no tag

// For a load, a store, or the destination of a block operation.
Extent extent_of(Aliases *aliases, const Instruction *access);

// This and are_independent take it that no IR_RESTRICT_BOUND lies between the two accesses.
bool may_overlap(const IrFunction *function, const Extent *first, const Extent *second);

// For two accesses in a loop, of which `first` comes first in the body: whether any turn's `first`
// may be made ahead of any other turn's `second`. It may if they lie in different objects or are
// kept apart by `restrict`, and also if `first` is a load and their types differ.
bool are_independent(Aliases *aliases, const Instruction *first, const Instruction *second);

// Whether the first is sure to include all of the second.
bool covers(const IrFunction *function, const Extent *first, const Extent *second);
bool access_covers(const IrFunction *function, const Instruction *access, const Extent *extent);

// These two ignore types, and so hold whichever way an access is to be moved.
bool may_write(Aliases *aliases, const Instruction *instruction, const Extent *extent);
bool may_read(Aliases *aliases, const Instruction *instruction, const Extent *extent);

// For a load that is to be put off until after an instruction that writes. The scope of what it
// reads may end meanwhile, and another slot then take over the memory.
bool may_spoil(Aliases *aliases, const Instruction *writer, const Extent *loaded);

// These use types too. The first is for a load that comes after the instruction, and the second
// for a store that comes before it.
bool may_change_load(Aliases *aliases, const Instruction *instruction, const Extent *loaded);
bool may_see_store(Aliases *aliases, const Instruction *instruction, const Extent *stored);

// Whether reading it cannot fault, wherever that is done.
bool is_always_readable(const IrFunction *function, const Extent *extent);
