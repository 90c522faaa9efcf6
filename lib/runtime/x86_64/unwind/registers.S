// Between the processor's registers and an array of them in DWARF's order. Only those that survive
// a call matter, and the two that carry an exception to its landing pad.
#include "lib/runtime/assembly.h"

#define RAX 0
#define RDX 8
#define RBX 24
#define RBP 48
#define RSP 56
#define R12 96
#define R13 104
#define R14 112
#define R15 120
#define RIP 128

FUNCTION(__mini_save_registers)
    movq %rbx, RBX(%rdi)
    movq %rbp, RBP(%rdi)
    movq %r12, R12(%rdi)
    movq %r13, R13(%rdi)
    movq %r14, R14(%rdi)
    movq %r15, R15(%rdi)
    leaq 8(%rsp), %rax
    movq %rax, RSP(%rdi)
    movq (%rsp), %rax
    movq %rax, RIP(%rdi)
    ret
END(__mini_save_registers)

// The stack pointer moves last: from then on, a signal handler could overwrite the array.
FUNCTION(__mini_load_registers)
    .cfi_undefined %rip
    movq RAX(%rdi), %rax
    movq RDX(%rdi), %rdx
    movq RBX(%rdi), %rbx
    movq RBP(%rdi), %rbp
    movq R12(%rdi), %r12
    movq R13(%rdi), %r13
    movq R14(%rdi), %r14
    movq R15(%rdi), %r15
    movq RIP(%rdi), %rcx
    movq RSP(%rdi), %rsp
    jmp *%rcx
END(__mini_load_registers)

    .section .note.GNU-stack, "", @progbits
