	.globl	_start
_start:	movl	$60, %eax	# exit
	xorl	%edi, %edi
	syscall
