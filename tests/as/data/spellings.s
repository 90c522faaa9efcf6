# Ways of writing an instruction that the table's own test does not try.
	MOVL %EAX, (%RBX)
	mov ( %rax , %rbx , 2 ), %ecx
	mov (1+2)(%rax), %ecx
	mov (8), %ecx
	mov (%rax,%rbx), %ecx
	mov (,%rbx), %ecx
	mov 8(,1), %ecx
	mov %ah, %bl
	mov $0xffffffff, %rax
	add $0xffffffff, %eax
	add $0xff80, %ax
	lea 0xffffffff(%rax), %eax
	mov 0xffffffff(%eax), %eax
	mov %ss:(%rbp), %eax
	mov %ss:(%r13), %eax
	add $1, (%rax)
	push (%rax)
	fild (%rax)
	fildll (%rax)
	cvtsi2sd (%rax), %xmm0
	movzx %al, %ecx
	movsx %ax, %rcx
	movzbw %al, %cx
	jmp %rax
	notrack jmp *%rax
	call %gs:*0x10
	jmp %fs:*8(%rax)
	ljmp %cs:*(%rax)
	jne,pt 1f
	jne,pn 1f
1:	rep; movsb
	rep ret
	repne scasb
	rep bsf %eax, %ecx
	lock; incl (%rax)
	lock addw $1, %fs:(%eax)
	movsd
	lodsb %fs:(%rsi)
	inb (%dx), %al
	inb %dx
	outl $0x80
	xlat (%rbx)
	shl %eax
	cs nopw 0(%rax,%rax)
	rex.w jmp *%rax
	fadd %st(0), %st
	fxch %st( 2 )
	fxsaveq (%rax)
	monitor %rax, %ecx, %edx
	movmskpsl %xmm0, %eax
	{vex3} vaddps %xmm0, %xmm1, %xmm2
	{disp32} mov (%rax), %eax
	{disp8} mov (%rax), %eax
	{disp32} jmp 1b
	.nops 20
	.p2align 8

	.intel_syntax noprefix
value = 12
here:	mov eax, value
	mov eax, here
	mov eax, defined_later
	mov eax, OFFSET here
	mov eax, offset flat:here+4
	mov eax, there-here
	mov eax, [value]
	mov eax, DWORD PTR 8[rax][rbx*2]
	mov eax, dword ptr [4*rbx + rax - 2*3]
	mov eax, -2*4[rbp]
	mov eax, [rbx + rsp]
	mov eax, [rax + (rbx + 1)*2]
	mov eax, here[rip+4]
	mov rax, QWORD PTR fs:40
	mov rax, fs:[rax]
	mov rax, [fs:0]
	mov eax, ds:0x10
	mov eax, 1 shl 4 or 3
	mov eax, not 1
	mov al, 'x'
	mov %eax, 1
	mov eax, $ - here
	mov DWORD PTR [rax], DWORD PTR 5
	jmp short there
	jmp there
	jmp [there]
	jmp QWORD PTR there
	jmp FWORD PTR [rax]
	call [QWORD PTR [rax+8]]
	call [QWORD PTR outside@GOTPCREL[rip]]
	call rax
	push 1
	push OFFSET here
	push [rax]
	movsx rax, ecx
	movzx eax, BYTE PTR [rax]
	movq xmm0, [rax]
	movd xmm0, [rax]
	fld TBYTE PTR [rax]
	fsubp st(1), st
	rep stosd
	rep movs QWORD PTR [rdi], QWORD PTR [rsi]
	lea rax, BYTE PTR [rax]
	vpgatherdd ymm0, DWORD PTR [rax+ymm1*4], ymm2
there:
defined_later = 5
	.att_syntax noprefix
	mov 4(rax), ebx
