// What the files of builtins share. Each function takes the whole call.
#pragma once

#include "cc1/lower/tree/tree.h"
#include "cc1/sema/builtins/builtin.h"

static inline Rvalue lower_argument(Lowering *lower, const Expr *call, uint32_t index) {
    return lower_rvalue(lower, call->arguments[index]);
}

// builtin.c
Rvalue lower_alloca(Lowering *lower, const Expr *call);

// apply.c
void save_arguments(Lowering *lower); // before anything else that the function does
Rvalue lower_saved_arguments(Lowering *lower, const Expr *call);
Rvalue lower_apply(Lowering *lower, const Expr *call);
Rvalue lower_untyped_return(Lowering *lower, const Expr *call);

// atomic.c
Rvalue lower_atomic_access(Lowering *lower, const Expr *call);
Rvalue lower_atomic_update(Lowering *lower, const Expr *call);
Rvalue lower_fence(Lowering *lower, const Expr *call);

// floating.c
Rvalue lower_classification(Lowering *lower, const Expr *call);
Rvalue lower_quiet_comparison(Lowering *lower, const Expr *call);
Rvalue lower_rounding(Lowering *lower, const Expr *call, BuiltinId builtin);
Rvalue lower_copy_sign(Lowering *lower, const Expr *call);
Rvalue floating_absolute(Lowering *lower, Rvalue value);
Rvalue floating_copy_sign(Lowering *lower, Rvalue magnitude, Rvalue sign);

// intrinsic.c
bool check_intrinsic_features(const Lowering *lower, const Expr *call); // false after an error

// An I32 that an instruction must have as a constant.
typedef struct Immediate {
    Value *value;
    int least, most;
} Immediate;
typedef Rvalue Expander(Lowering *lower, const Expr *call, void *context);
// Expands the call once for each value, and chooses among those when the program runs.
Rvalue expand_for_each_value(Lowering *lower, const Expr *call, Immediate immediate,
                             Expander *expand, void *context);

// integer.c
Rvalue lower_bit_builtin(Lowering *lower, const Expr *call, BuiltinId builtin);
Rvalue lower_overflow_builtin(Lowering *lower, const Expr *call);
