// How the calling conventions pass each type of C. Calls, parameters, returns and va_arg
// all ask here.
#pragma once

#include "cc1/ir/ir.h"
#include "cc1/sema/type.h"
#include "cc1/x86/abi.h"

typedef enum PassingKind {
    PASS_IN_REGISTERS, // an argument goes to the stack instead if too few are left
    PASS_IN_MEMORY,    // an argument on the stack; a result through a hidden first argument
    PASS_BY_REFERENCE, // the address of a copy of the argument
} PassingKind;

// What one register carries: `size` bytes of the object, from `offset`.
typedef struct RegisterPart {
    IrType type;
    uint8_t offset, size;
} RegisterPart;

typedef struct Passing {
    PassingKind kind;
    RegisterPart parts[2];
    uint8_t count; // 0 for void and for an empty struct
    uint8_t integer_count, sse_count;
} Passing;

// The argument registers that one call has used so far. In Microsoft's convention each argument
// counts as an integer.
typedef struct RegisterUse {
    Convention convention;
    unsigned integer_count, sse_count;
} RegisterUse;

Passing classify_result(const Type *type, Convention convention);

// Takes the argument's registers if enough are left; otherwise it is passed in memory.
Passing classify_argument(const Type *type, RegisterUse *use);

// The register that the latest argument took, if it was a scalar; NO_REGISTER if none was left.
Register latest_register(const Passing *passing, const RegisterUse *use);

// Of an argument on the stack.
uint32_t stack_argument_alignment(const Type *type);
