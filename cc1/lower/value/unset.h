// The parts of -fsanitize=memory that need no tree. lib/c/check_unset.h explains the method.
#pragma once

#include "cc1/instrument/unset.h"
#include "cc1/lower/value/value.h"

static inline bool checks_unset(const Lowering *lower) {
    return wants_checks(&lower->function, CHECK_BIT(MEMORY));
}

// Whether a value of this type can be compared with the filling.
static inline bool shows_filling(const Type *type) {
    return is_scalar(type) && form_of(type) == FORM_SCALAR && type->size <= sizeof(uint64_t) &&
           type->kind != TYPE_BIT_INT;
}

Rvalue filling_rvalue(Lowering *lower, Type *type);

// An I32 that says whether the value looks like the filling.
Value is_filling(Lowering *lower, Rvalue value);

// An I32 that says whether the runtime still takes the filling, in this size, to mean unset.
Value is_believed(Lowering *lower, const Type *type);

// Returns the check, or 0 if it cannot fail.
Value fail_if_unset(Lowering *lower, Value has_failed, SiteId site, Rvalue value);

// Tells the runtime if this value, which is known to be set, looks like the filling.
Value note_made(Lowering *lower, Rvalue value);

// What is known of a variable that no pointer can reach; NULL for any other address.
Watched *watched_at(Lowering *lower, Value address);

// The check is dropped at the end of the function, unless whether the variable can hold an unset
// value turns out to be as `if_suspect` says.
void keep_check_if(Lowering *lower, Value check, Value variable, bool if_suspect);
void drop_needless_checks(Lowering *lower);

// For a variable or a block from alloca that has just been made. The site is its declaration.
void fill_variable(Lowering *lower, Symbol *variable);
void fill_block(Lowering *lower, SiteId site, Value address, Value size);

// After each store of a scalar.
void note_store(Lowering *lower, Lvalue target, Rvalue value);

// The byte in which a bit-field starts.
Rvalue first_byte_of(Lowering *lower, Lvalue bit_field);
