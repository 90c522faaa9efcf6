	.file	"calls.c"
	.text
	.type	half, @function
half:
	pushq	%rbp
	movq	%rsp, %rbp
	movsd	%xmm0, -8(%rbp)
	movsd	-8(%rbp), %xmm0
	divsd	.LD0(%rip), %xmm0
	popq	%rbp
	ret
	.size	half, .-half
	.globl	distance
	.type	distance, @function
distance:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -16(%rbp)
	movq	%rsi, -8(%rbp)
	movq	-16(%rbp), %rax
	addq	-8(%rbp), %rax
	popq	%rbp
	ret
	.size	distance, .-distance
	.section	.rodata
.LC0:
	.string	"%d %f\n"
	.text
	.globl	main
	.type	main, @function
main:
	pushq	%rbp
	movq	%rsp, %rbp
	subq	$16, %rsp
	movb	$-56, -1(%rbp)
	movsd	.LD1(%rip), %xmm0
	call	half
	movzbl	-1(%rbp), %eax
	movl	$7, %ecx
	cltd
	idivl	%ecx
	movl	%edx, %esi
	leaq	.LC0(%rip), %rdi
	movl	$1, %eax
	call	printf@PLT
	movl	$0, %eax
	leave
	ret
	.size	main, .-main
	.section	.rodata
	.align 8
.LD0:
	.quad	4611686018427387904
	.align 8
.LD1:
	.quad	4617315517961601024
	.section	.note.GNU-stack,"",@progbits
# Each name's type and FILE:LINE, so that mini-ld can check that files agree.
# No program keeps this section, and -fno-check-types leaves it out.
	.ifdef	.gasversion.
	.section	.mini.types,"e"
	.string16 "mini types 2"
	.string16 "file calls.c"
	.string16 "uses printf (*Kc.)i 1:1 1:17:main"
	.string16 "static half ? 1:7"
	.string16 "defines distance ({s,point,16,6a4f07f})l 1:11"
	.string16 "defines main ()i 1:15"
	.endif
