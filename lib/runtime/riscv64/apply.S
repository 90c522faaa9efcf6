// __mini_apply(function, arguments, bytes of stack, results) and __mini_load_results(results), for
// __builtin_apply and __builtin_return. cc1/lower/tree/builtin/apply.c explains.
#include "lib/c/apply.h"
#include "lib/runtime/assembly.h"

FUNCTION(__mini_apply)
    addi sp, sp, -32
    .cfi_def_cfa_offset 32
    sd ra, 24(sp)
    sd s0, 16(sp)
    .cfi_offset ra, -8
    .cfi_offset s0, -16
    addi s0, sp, 32
    .cfi_def_cfa s0, 0
    sd a3, -24(s0)
    mv t1, a0
    mv t3, a1
    sub t4, sp, a2
    andi sp, t4, -16
    ld t4, 0(t3)
    beqz a2, 2f
1:  addi a2, a2, -1
    add t5, t4, a2
    lbu t6, 0(t5)
    add t5, sp, a2
    sb t6, 0(t5)
    bnez a2, 1b
2:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ld a\n, 8 + \n * 8(t3)
    fld fa\n, APPLY_FLOATING_OFFSET + \n * APPLY_FLOATING_SIZE(t3)
    .endr
    jalr t1
    ld t3, -24(s0)
    sd a0, 0(t3)
    sd a1, 8(t3)
    fsd fa0, 16(t3)
    fsd fa1, 24(t3)
    addi sp, s0, -32
    .cfi_def_cfa sp, 32
    ld ra, 24(sp)
    ld s0, 16(sp)
    addi sp, sp, 32
    .cfi_def_cfa_offset 0
    .cfi_restore ra
    .cfi_restore s0
    ret
END(__mini_apply)

FUNCTION(__mini_load_results)
    fld fa0, 16(a0)
    fld fa1, 24(a0)
    ld a1, 8(a0)
    ld a0, 0(a0)
    ret
END(__mini_load_results)

    .section .note.GNU-stack, "", %progbits
