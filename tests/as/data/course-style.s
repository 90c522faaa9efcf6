# The habits of course handouts: named constants, lengths from the dot, and both syntaxes.
	.equ SYS_WRITE, 1
	.eqv BUFFER_SIZE, 8 * 4
	.globl _start, BUFFER_SIZE
	.section .data
message: .ascii "Hello, world!\n"
	length = . - message
values:	.quad 3, 67, -34, 0
	.set count, (. - values) / 8
half:	.double 0.5
spare:	.ds.l 2
	.section .bss
	.lcomm buffer, BUFFER_SIZE
	.comm shared, 8, 8
	.text
	.func _start
_start:	MOVQ $SYS_WRITE, %RAX		/* write(1, message, length) */
	movq $message, %rsi		# an absolute address
	movq $length, %rdx
	syscall
	movl $count - 1, %ecx
next:	addq values(, %rcx, 8), %rbx
	loop next
	movb $'0', buffer + 1
	cmpb $'\n, (%rsi)
	enter $16, $0
	cvtsi2sd %rbx, %xmm0
	mulsd half(%rip), %xmm0
	cltq; cqto; idivq -8(%rbp)
	leave
	.endfunc

	.intel_syntax noprefix
reverse:
	lea rsi, [rip + message]
	mov edx, OFFSET length
	mov al, BYTE PTR [rsi + rdx - 1]
	mov QWORD PTR values[rcx * 8], 0
	rep movsb
	jmp SHORT reverse
