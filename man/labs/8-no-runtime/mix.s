# long mix(long a, long b, long c)
	.text
	.globl	mix
mix:
	movq	%rdi, %rax
	imulq	%rsi, %rax
	subq	%rdx, %rax
	ret

	.section .note.GNU-stack, "", @progbits
