	.file	"control.c"
	.intel_syntax noprefix
	.text
	.globl	classify
	.type	classify, @function
classify:
	push	rbp
	mov	rbp, rsp
	mov	DWORD PTR [rbp-4], edi
	mov	DWORD PTR [rbp-8], 1023
	cmp	DWORD PTR [rbp-4], 125
	jle	.L1
	mov	eax, DWORD PTR [rbp-4]
	cmp	eax, DWORD PTR [rbp-8]
	je	.L1
	mov	eax, 1
	jmp	.L2
.L1:
	mov	eax, 0
.L2:
	pop	rbp
	ret
	.size	classify, .-classify
	.globl	sum
	.type	sum, @function
sum:
	push	rbp
	mov	rbp, rsp
	mov	QWORD PTR [rbp-8], rdi
	mov	DWORD PTR [rbp-12], esi
	mov	QWORD PTR [rbp-24], 0
	mov	DWORD PTR [rbp-28], 0
	jmp	.L4
.L3:
	mov	rax, QWORD PTR [rbp-8]
	movsxd	rdx, DWORD PTR [rbp-28]
	mov	rax, QWORD PTR [rax+rdx*8]
	add	QWORD PTR [rbp-24], rax
	add	DWORD PTR [rbp-28], 1
.L4:
	mov	eax, DWORD PTR [rbp-28]
	cmp	eax, DWORD PTR [rbp-12]
	jl	.L3
	mov	rax, QWORD PTR [rbp-24]
	pop	rbp
	ret
	.size	sum, .-sum
	.globl	days
	.type	days, @function
days:
	push	rbp
	mov	rbp, rsp
	mov	DWORD PTR [rbp-4], edi
	mov	eax, DWORD PTR [rbp-4]
	sub	eax, 2
	cmp	eax, 9
	ja	.L7
	lea	rdx, .LT0[rip]
	movsxd	rax, DWORD PTR [rdx+rax*4]
	add	rax, rdx
	jmp	rax
.L5:
	mov	eax, 28
	jmp	.L8
.L6:
	mov	eax, 30
	jmp	.L8
.L7:
	mov	eax, 31
.L8:
	pop	rbp
	ret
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
