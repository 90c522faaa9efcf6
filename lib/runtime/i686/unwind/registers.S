// Between the processor's registers and an array of them in DWARF's order. Only those that survive
// a call matter, and the two that carry an exception to its landing pad.
#include "lib/runtime/assembly.h"

#define EAX 0
#define EDX 8
#define EBX 12
#define ESP 16
#define EBP 20
#define ESI 24
#define EDI 28
#define EIP 32

FUNCTION(__mini_save_registers)
    movl 4(%esp), %ecx
    movl %ebx, EBX(%ecx)
    movl %ebp, EBP(%ecx)
    movl %esi, ESI(%ecx)
    movl %edi, EDI(%ecx)
    leal 4(%esp), %eax
    movl %eax, ESP(%ecx)
    movl (%esp), %eax
    movl %eax, EIP(%ecx)
    ret
END(__mini_save_registers)

// No register is free to hold the address, so it goes where the frame's callee had its return
// address. The stack pointer moves last: from then on, a signal handler could overwrite the array.
FUNCTION(__mini_load_registers)
    .cfi_undefined %eip
    movl 4(%esp), %ecx
    subl $4, ESP(%ecx)
    movl ESP(%ecx), %edx
    movl EIP(%ecx), %eax
    movl %eax, (%edx)
    movl EAX(%ecx), %eax
    movl EDX(%ecx), %edx
    movl EBX(%ecx), %ebx
    movl EBP(%ecx), %ebp
    movl ESI(%ecx), %esi
    movl EDI(%ecx), %edi
    movl ESP(%ecx), %esp
    ret
END(__mini_load_registers)

    .section .note.GNU-stack, "", @progbits
