// What the files of x86's calling conventions share.
#pragma once

#include "cc1/lower/abi/abi.h"
#include "cc1/lower/lowering.h"
#include "cc1/x86/abi.h"

extern const Abi sysv64_abi, microsoft_abi, i386_abi;

// The machine has no such vectors, and gcc treats them as so many bytes of memory.
static inline bool is_single_floating_lane(const Type *type) {
    return is_vector(type) && type->length == 1 && is_floating(type->base);
}

// sysv64.c
Register place_x86_64_result(ArgumentSpace *space, IrType type);

// classes.c
Passing classify_eightbytes(const Type *type, unsigned widest_vector);

// variadic.c
Rvalue take_sysv64_argument(Lowering *lower, Value list, Type *type);
