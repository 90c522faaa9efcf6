# All that a C program needs of a runtime: somewhere to start, and a way to reach the kernel.

	.text
	.globl	_start
_start:
	call	main
	movl	%eax, %edi	# the status
	movl	$60, %eax	# exit
	syscall

# long write_bytes(int descriptor, const char *bytes, long count)
	.globl	write_bytes
write_bytes:
	movl	$1, %eax	# write
	syscall
	ret

	.section .note.GNU-stack, "", @progbits
