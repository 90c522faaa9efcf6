// Single instructions that C cannot spell, as functions. They are declared in runtime.h and
// architecture.h.
#include "lib/runtime/assembly.h"

FUNCTION(__mini_multiply_words)
    movq %rdi, %rax
    mulq %rsi
    ret
END(__mini_multiply_words)

FUNCTION(__mini_divide_words)
    movq %rdx, %rcx
    movq %rdi, %rax
    movq %rsi, %rdx
    divq %rcx
    ret
END(__mini_divide_words)

FUNCTION(__mini_read_mxcsr)
    stmxcsr -4(%rsp)
    movl -4(%rsp), %eax
    ret
END(__mini_read_mxcsr)

// cmpxchg16b compares with %rdx:%rax and stores %rcx:%rbx. The caller's %rbx waits in %r8.
FUNCTION(__mini_compare_exchange_16)
    movq %rbx, %r8
    .cfi_register %rbx, %r8
    movq %rdx, %rbx
    movq (%rsi), %rax
    movq 8(%rsi), %rdx
    lock cmpxchg16b (%rdi)
    je 1f
    movq %rax, (%rsi)
    movq %rdx, 8(%rsi)
1:  sete %al
    movzbl %al, %eax
    movq %r8, %rbx
    .cfi_restore %rbx
    ret
END(__mini_compare_exchange_16)

    .section .note.GNU-stack, "", @progbits
