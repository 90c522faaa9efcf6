// Where a failed check comes. Its call is followed by a FailureRecord, and the code that it came from
// expects every register back but the flags. The return address is changed to the record's way back,
// so to an unwinder this looks like a call from the check itself.
#define WAY_BACK 4      // in the record
#define STATE_SIZE 2752 // of x87, SSE, AVX and AVX-512, as xsave lays them out
#define STATE_MASK 0xe7
#define STATE_HEADER 512

    .text
    .globl __mini_check_failed
    .type __mini_check_failed, @function
__mini_check_failed:
    .cfi_startproc
    endbr64
    // In DWARF's order, from the lowest address.
    .irp name, r15, r14, r13, r12, r11, r10, r9, r8, rsp, rbp, rdi, rsi, rbx, rcx, rdx, rax
    pushq %\name
    .cfi_adjust_cfa_offset 8
    .endr
    .cfi_rel_offset %rbx, 24
    .cfi_rel_offset %rbp, 48
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    leaq 136(%rbp), %rax
    movq %rax, 56(%rbp) // the caller's %rsp
    movq 128(%rbp), %rbx
    movslq WAY_BACK(%rbx), %rax
    leaq WAY_BACK(%rbx,%rax), %rax
    movq %rax, 128(%rbp)

    // A loop may fail the same check very often, so the costly saving waits until it is needed.
    subq $256, %rsp
    andq $-64, %rsp
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps %xmm\n, 16 * \n(%rsp)
    .endr
    movq %rbx, %rdi
    movq %rbp, %rsi
    call is_new_failure
    testb %al, %al
    jz 3f

    call can_save_wide_registers
    subq $STATE_SIZE, %rsp
    testb %al, %al
    jnz 1f
    fxsave (%rsp)
    movq %rbx, %rdi
    movq %rbp, %rsi
    call report_failure
    fxrstor (%rsp)
    jmp 2f
1:  xorl %edx, %edx
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movq %rdx, STATE_HEADER + 8 * \n(%rsp)
    .endr
    movl $STATE_MASK, %eax
    xsave (%rsp)
    movq %rbx, %rdi
    movq %rbp, %rsi
    call report_failure
    xorl %edx, %edx
    movl $STATE_MASK, %eax
    xrstor (%rsp)
2:  addq $STATE_SIZE, %rsp

3:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps 16 * \n(%rsp), %xmm\n
    .endr
    movq %rbp, %rsp
    .cfi_def_cfa_register %rsp
    // %r8 is loaded twice, the first time only to pass over %rsp.
    .irp name, rax, rdx, rcx, rbx, rsi, rdi, rbp, r8, r8, r9, r10, r11, r12, r13, r14, r15
    popq %\name
    .cfi_adjust_cfa_offset -8
    .endr
    ret
    .cfi_endproc
    .size __mini_check_failed, . - __mini_check_failed

    .section .note.GNU-stack, "", @progbits
