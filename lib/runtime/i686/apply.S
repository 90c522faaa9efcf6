// __mini_apply(function, arguments, bytes of stack, results) and __mini_load_results(results), for
// __builtin_apply and __builtin_return. cc1/lower/tree/builtin/apply.c explains.
#include "lib/c/apply.h"
#include "lib/runtime/assembly.h"

#define HAS_X87_RESULT 8
#define X87_RESULT 16

FUNCTION(__mini_apply)
    pushl %ebp
    .cfi_def_cfa_offset 8
    .cfi_offset %ebp, -8
    movl %esp, %ebp
    .cfi_def_cfa_register %ebp
    pushl %esi
    .cfi_offset %esi, -12
    pushl %edi
    .cfi_offset %edi, -16
    movl 12(%ebp), %eax
    movl 16(%ebp), %ecx
    subl %ecx, %esp
    andl $-64, %esp
    movl (%eax), %esi
    movl %esp, %edi
    rep movsb
    movl 8(%eax), %edx
    movl 12(%eax), %ecx
    movl 4(%eax), %eax
    call *8(%ebp)
    movl 20(%ebp), %ecx
    movl %eax, (%ecx)
    movl %edx, 4(%ecx)
    // The x87's stack must be left empty.
    fxam
    fnstsw %ax
    andb $0x45, %ah
    cmpb $0x41, %ah // empty
    setne HAS_X87_RESULT(%ecx)
    je 1f
    fstpt X87_RESULT(%ecx)
1:  movl -4(%ebp), %esi
    movl -8(%ebp), %edi
    leave
    .cfi_def_cfa %esp, 4
    .cfi_restore %ebp
    .cfi_restore %esi
    .cfi_restore %edi
    ret
END(__mini_apply)

FUNCTION(__mini_load_results)
    movl 4(%esp), %ecx
    cmpb $0, HAS_X87_RESULT(%ecx)
    je 1f
    fldt X87_RESULT(%ecx)
1:  movl (%ecx), %eax
    movl 4(%ecx), %edx
    ret
END(__mini_load_results)

    .section .note.GNU-stack, "", %progbits
