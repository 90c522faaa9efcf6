// Making calls, and moving values in and out of the registers that carry them.
#pragma once

#include "cc1/lower/abi/abi.h"
#include "cc1/lower/lowering.h"

// A call being put together.
typedef struct CallSite {
    IrCall *call;
    Value *operands; // the function, then the arguments
    uint32_t count, capacity;
    uint32_t named_count; // of the arguments; the rest are for `...`
    const Abi *abi;       // set by make_call
    ArgumentSpace space;
    Expr *const *sources;           // the arguments as written, if the callee is sure to be inlined
    const uint8_t *size_parameters; // see Type; or NULL
    Value chain;                    // for a nested function, or 0
    bool should_land;
    Value exception; // left by make_call, if the call lands
} CallSite;

CallSite begin_call(Lowering *lower, uint32_t argument_count);

// `type` is the result's. If that is in memory it is made at `destination`, unless that is 0; the
// callee must not know the place by any other way.
Rvalue make_call(Lowering *lower, CallSite *site, Type *type, const Rvalue *arguments,
                 uint32_t count, Value destination);

// Calls a function of the C library or of the runtime library.
Rvalue call_runtime(Lowering *lower, const char *name, Type *result, const Rvalue *arguments,
                    uint32_t count);
#define CALL_RUNTIME(lower, name, result, ...)                                                     \
    call_runtime(lower, name, result, (const Rvalue[]){__VA_ARGS__},                               \
                 sizeof((const Rvalue[]){__VA_ARGS__}) / sizeof(Rvalue))

// Between a value and the registers that carry it. A value that has to be put together in memory
// goes to `destination`, or to a temporary if that is 0.
void split_into_registers(Lowering *lower, Rvalue value, const Passing *passing, Value *parts);
Rvalue join_registers(Lowering *lower, Type *type, const Passing *passing, const Value *parts,
                      Value destination);

// Whether it is one argument or parameter of the IR, wherever that is placed.
static inline bool travels_as_scalar(const Type *type, const Passing *passing) {
    return form_of(type) == FORM_SCALAR && !is_vector(type) && !passing->as_bytes;
}

// The type of the IR's argument or parameter for a scalar that is no vector. One that found no
// register has no parts, but must still be of the kind that has run out.
static inline IrType carrier_of(const Type *type, const Passing *passing) {
    if (!is_held_as_integer(type))
        return passed_type_for(type);
    return passing->count ? passing->parts[0].type : type->size > 4 ? IR_F64 : IR_F32;
}
