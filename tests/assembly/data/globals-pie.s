	.file	"globals.c"
	.text
	.data
	.globl	counter
	.align 4
	.type	counter, @object
	.size	counter, 4
counter:
	.long	7
	.align 2
	.type	table, @object
	.size	table, 8
table:
	.value	1
	.value	2
	.zero	4
	.section	.rodata
.LC0:
	.string	"hello"
	.section	.data.rel.ro,"aw",@progbits
	.globl	greeting
	.align 8
	.type	greeting, @object
	.size	greeting, 8
greeting:
	.quad	.LC0
	.text
	.globl	address
	.type	address, @function
address:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	callback@GOTPCREL(%rip), %rax
	popq	%rbp
	ret
	.size	address, .-address
	.globl	touch
	.type	touch, @function
touch:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -8(%rbp)
	movl	elsewhere(%rip), %eax
	addl	%eax, counter(%rip)
	movq	-8(%rbp), %rdx
	leaq	table(%rip), %rax
	movswl	(%rax,%rdx,2), %eax
	movq	%fs:0, %rdx
	leaq	per_thread@tpoff(%rdx), %rdx
	addl	(%rdx), %eax
	popq	%rbp
	ret
	.size	touch, .-touch
	.bss
	.globl	zeroed
	.align 8
	.type	zeroed, @object
	.size	zeroed, 8
zeroed:
	.zero	8
	.section	.tbss,"awT",@nobits
	.globl	per_thread
	.align 4
	.type	per_thread, @object
	.size	per_thread, 4
per_thread:
	.zero	4
	.section	.note.GNU-stack,"",@progbits
