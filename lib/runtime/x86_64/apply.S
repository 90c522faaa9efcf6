// __mini_apply(function, arguments, bytes of stack, results) and __mini_load_results(results), for
// __builtin_apply and __builtin_return. cc1/lower/tree/builtin/apply.c explains.
#include "lib/c/apply.h"
#include "lib/runtime/assembly.h"

#define X87_BYTES 48
#define X87_RESULTS 64

FUNCTION(__mini_apply)
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    pushq %rcx
    movq %rdi, %r11
    movq %rsi, %r10
    subq %rdx, %rsp
    andq $-64, %rsp
    movq (%r10), %rsi
    movq %rsp, %rdi
    movq %rdx, %rcx
    rep movsb
    movq 8(%r10), %rdi
    movq 16(%r10), %rsi
    movq 24(%r10), %rdx
    movq 32(%r10), %rcx
    movq 40(%r10), %r8
    movq 48(%r10), %r9
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups APPLY_FLOATING_OFFSET + \n * APPLY_FLOATING_SIZE(%r10), %xmm\n
    .endr
    movl $8, %eax // for a variadic function: how many of those may be in use
    call *%r11
    movq -8(%rbp), %rcx
    movq %rax, (%rcx)
    movq %rdx, 8(%rcx)
    movups %xmm0, 16(%rcx)
    movups %xmm1, 32(%rcx)
    // The x87's stack must be left empty. It holds up to two results.
    xorl %edx, %edx
1:  fxam
    fnstsw %ax
    andb $0x45, %ah
    cmpb $0x41, %ah // empty
    je 2f
    fstpt X87_RESULTS(%rcx,%rdx)
    addl $16, %edx
    cmpl $32, %edx
    jne 1b
2:  movl %edx, X87_BYTES(%rcx)
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
END(__mini_apply)

FUNCTION(__mini_load_results)
    movl X87_BYTES(%rdi), %edx
1:  subq $16, %rdx
    jb 2f
    fldt X87_RESULTS(%rdi,%rdx)
    jmp 1b
2:  movq (%rdi), %rax
    movq 8(%rdi), %rdx
    movups 16(%rdi), %xmm0
    movups 32(%rdi), %xmm1
    ret
END(__mini_load_results)

    .section .note.GNU-stack, "", %progbits
