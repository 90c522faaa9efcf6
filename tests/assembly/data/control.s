	.file	"control.c"
	.text
	.globl	classify
	.type	classify, @function
classify:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	movl	%edi, -4(%rbp)
	movl	$1023, -8(%rbp)
	cmpl	$125, -4(%rbp)
	jle	.L1
	movl	-4(%rbp), %eax
	cmpl	-8(%rbp), %eax
	je	.L1
	movl	$1, %eax
	jmp	.L2
.L1:
	movl	$0, %eax
.L2:
	popq	%rbp
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
	.size	classify, .-classify
	.globl	sum
	.type	sum, @function
sum:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	movq	%rdi, -8(%rbp)
	movl	%esi, -12(%rbp)
	movq	$0, -24(%rbp)
	movl	$0, -28(%rbp)
	jmp	.L4
.L3:
	movq	-8(%rbp), %rax
	movslq	-28(%rbp), %rdx
	movq	(%rax,%rdx,8), %rax
	addq	%rax, -24(%rbp)
	addl	$1, -28(%rbp)
.L4:
	movl	-28(%rbp), %eax
	cmpl	-12(%rbp), %eax
	jl	.L3
	movq	-24(%rbp), %rax
	popq	%rbp
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
	.size	sum, .-sum
	.globl	days
	.type	days, @function
days:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	movl	%edi, -4(%rbp)
	movl	-4(%rbp), %eax
	subl	$2, %eax
	cmpl	$9, %eax
	ja	.L7
	leaq	.LT0(%rip), %rdx
	movslq	(%rdx,%rax,4), %rax
	addq	%rdx, %rax
	jmp	*%rax
.L5:
	movl	$28, %eax
	jmp	.L8
.L6:
	movl	$30, %eax
	jmp	.L8
.L7:
	movl	$31, %eax
.L8:
	popq	%rbp
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
	.size	days, .-days
	.section	.rodata
	.align 4
.LT0:
	.long	.L5-.LT0
	.long	.L7-.LT0
	.long	.L6-.LT0
	.long	.L7-.LT0
	.long	.L6-.LT0
	.long	.L7-.LT0
	.long	.L7-.LT0
	.long	.L6-.LT0
	.long	.L7-.LT0
	.long	.L6-.LT0
	.section	.note.GNU-stack,"",@progbits
	.section	.mini.types,"e"
	.string	"mini types 1"
	.string	"file control.c"
	.string	"defines classify (i)i 1:1 - int classify(int)"
	.string	"defines sum (*Kli)l 1:8 - long sum(const long *, int)"
	.string	"defines days (i)i 1:15 - int days(int)"
