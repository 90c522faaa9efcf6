# Every kind of reference on i386.
.text
    call foo
    call foo@PLT
    jmp foo
    jmp foo@PLT
    call g
    jmp g
    call l2
    call l2@PLT
.globl g
g: addl $_GLOBAL_OFFSET_TABLE_, %ebx
    addl $_GLOBAL_OFFSET_TABLE_+(.-g), %ebx
    addl $_GLOBAL_OFFSET_TABLE_+[.-g], %eax
    leal _GLOBAL_OFFSET_TABLE_(%ebx), %eax
    movl _GLOBAL_OFFSET_TABLE_, %eax
    movl $_GLOBAL_OFFSET_TABLE_-., %eax
    movl foo@GOT, %eax
    movl foo@GOT, %ecx
    movl foo@GOT(%ebx), %eax
    movl foo@GOT(,%ebx,4), %eax
    movl foo@GOT(%ebx,%ecx), %eax
    movw foo@GOT(%ebx), %ax
    movl l2@GOT(%ebx), %eax
    call *foo@GOT
    lea l2@GOTOFF(%ebx),%eax
    lea .L3@GOTOFF+4(%ebx),%eax
    lea l@GOTOFF(%ebx),%eax
    mov t@indntpoff,%eax
    mov %gs:t@ntpoff,%eax
    mov $t@tpoff,%eax
    mov t@gottpoff(%ebx),%eax
    mov t@gotntpoff(%ebx),%eax
    lea t@tlsdesc(%ebx),%eax
    call *t@tlscall(%eax)
    lea t@tlsgd(,%ebx,1),%eax
    lea t@tlsldm(%ebx),%eax
    lea t@dtpoff(%ebx),%eax
    mov $foo@SIZE,%eax
l: .long _GLOBAL_OFFSET_TABLE_, _GLOBAL_OFFSET_TABLE_-., foo@GOTOFF, foo@PLT, foo@GOT, _GLOBAL_OFFSET_TABLE_+(.-l)
.data
.long 1
l2: .long 0
.L3: .long 0
.section .rodata.str1.1, "aMS", @progbits, 1
.Lword: .string "word"
.text
    lea .Lword@GOTOFF(%ebx), %eax
    push $.Lword
    push $.Lword+1
    .long .L3@GOTOFF, foo+4, foo-., foo-0xc0000000, -0xc0000000
    .word foo+5, foo-.
    .byte foo+3
    .quad 1f-.
1:  .reloc ., BFD_RELOC_32, foo+4
    .long 0
    .dc.a foo
.section .init_array, "aw"
    .long g
.text
    .cfi_startproc
    .cfi_personality 0, foo
    push %ebp
    .cfi_def_cfa_offset 8
    .cfi_offset %ebp, -8
    .cfi_register %eip, %ecx
    .irp name, %eflags, %esi, %fs, %xmm3, %mm2, %st(1), %mxcsr, %tr
    .cfi_undefined \name
    .endr
    .cfi_endproc
.section .by_number, "3", @1
    .byte 1
