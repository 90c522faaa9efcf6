	.text
	ret
	movl	$5, %eax
	addq	%rsi, %rdi
	movl	%eax, 12(%rdi,%rcx,4)
	call	puts
