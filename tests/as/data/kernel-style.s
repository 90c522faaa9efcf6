# What kernels and their macros use, and compilers do not.
	.struct 8
next:	.long 0
	.balign 8
key:	.space 3
name:	.space 1000
	. = . + 5
record_size = .
	.text
	mov key(%rdi), %eax
	add $record_size, %rdi

	.macro save base
	.if \base == %rsp && %rax != %eax
	push %rax
	.else
	.nop
	.endif
	.endm
	.cfi_startproc
	save %rsp
	.cfi_offset %rflags, -16
	save %rbp
	.cfi_undefined %fs.base
	.nop 3
	.cfi_endproc
	monitor %rax, %rcx, %rdx
	mwaitx %rax, %rcx, %rbx

	.section .table, "a0x1"
table:	.long table_size
	.set table_size, . - table
