// __mini_apply(function, arguments, bytes of stack, results) and __mini_load_results(results), for
// __builtin_apply and __builtin_return. cc1/lower/tree/builtin/apply.c explains.
#include "lib/c/apply.h"
#include "lib/runtime/assembly.h"

FUNCTION(__mini_apply)
    stp x29, x30, [sp, -32]!
    .cfi_def_cfa_offset 32
    .cfi_offset x29, -32
    .cfi_offset x30, -24
    mov x29, sp
    .cfi_def_cfa_register x29
    str x3, [x29, 16]
    mov x16, x0
    mov x9, x1
    sub x10, sp, x2
    and sp, x10, -16
    ldr x10, [x9]
    cbz x2, 2f
1:  sub x2, x2, 1
    ldrb w11, [x10, x2]
    strb w11, [sp, x2]
    cbnz x2, 1b
2:  ldr x8, [x9, 8]
    ldp x0, x1, [x9, 16]
    ldp x2, x3, [x9, 32]
    ldp x4, x5, [x9, 48]
    ldp x6, x7, [x9, 64]
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldr q\n, [x9, APPLY_FLOATING_OFFSET + \n * APPLY_FLOATING_SIZE]
    .endr
    blr x16
    ldr x9, [x29, 16]
    stp x0, x1, [x9]
    stp q0, q1, [x9, 16]
    stp q2, q3, [x9, 48]
    mov sp, x29
    .cfi_def_cfa_register sp
    ldp x29, x30, [sp], 32
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    ret
END(__mini_apply)

FUNCTION(__mini_load_results)
    ldp q0, q1, [x0, 16]
    ldp q2, q3, [x0, 48]
    ldp x0, x1, [x0]
    ret
END(__mini_load_results)

    .section .note.GNU-stack, "", %progbits
