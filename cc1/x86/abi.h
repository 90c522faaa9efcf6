// The numbers that the System V ABI fixes for the stack and for variable arguments.
#pragma once

#include "cc1/ir/types.h"
#include "cc1/x86/registers.h"

enum {
    EIGHTBYTE = 8, // the size of an integer register, and the unit of arguments on the stack
    SSE_SIZE = 16,
    AVX_SIZE = 32,
    AVX512_SIZE = 64,
    STACK_ALIGNMENT = 16,
    RED_ZONE_SIZE = 128, // below %rsp, which a signal handler leaves alone
};

// The members of a va_list.
enum {
    VA_INTEGER_OFFSET = 0,
    VA_SSE_OFFSET = 4,
    VA_STACK_AREA = 8,
    VA_REGISTER_AREA = 16,
};

// The area where a variadic function saves its argument registers.
enum {
    VA_INTEGER_AREA_END = INTEGER_ARGUMENT_REGISTERS * EIGHTBYTE,
    VA_SSE_AREA_END = VA_INTEGER_AREA_END + SSE_ARGUMENT_REGISTERS * SSE_SIZE,
};

// Whether a value of this type lives in an SSE register.
static inline bool is_sse(IrType type) {
    return type == IR_F32 || type == IR_F64 || type == IR_F128 || ir_is_vector(type);
}
