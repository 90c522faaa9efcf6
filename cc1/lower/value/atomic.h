// Reading and changing atomic objects.
#pragma once

#include "cc1/lower/lowering.h"

Rvalue load_atomically(Lowering *lower, Lvalue source, MemoryOrder order);
void store_atomically(Lowering *lower, Lvalue target, Rvalue value, MemoryOrder order);
Rvalue exchange_atomically(Lowering *lower, Lvalue target, Rvalue value, MemoryOrder order);

// Gives a _Bool for success. On failure, and only then, what the object held is left at `expected`.
Value compare_and_exchange(Lowering *lower, Lvalue target, Value expected, Rvalue desired,
                           MemoryOrder order, MemoryOrder failure_order);

// Either an operator of C, or the operation of a builtin.
typedef struct Change {
    const Expr *modification;
    ExprKind operation;
    bool is_inverted; // for nand
    Rvalue right;
    MemoryOrder order;
} Change;

Rvalue changed_value(Lowering *lower, const Change *change, Rvalue old);

// Gives the old value.
Rvalue fetch_and_change(Lowering *lower, Lvalue target, const Change *change);

// Gives what the EXPR_MODIFY does.
Rvalue modify_atomically(Lowering *lower, const Expr *modification, Lvalue target, Rvalue right);
