# Each kind of reference, to each kind of symbol.
	.globl global, hidden
	.hidden hidden
	.weak weak
local:
global:
hidden:
weak:	nop
	.irp name, local, global, hidden, weak, outside, elsewhere
	call \name
	call \name@PLT
	call \name+4
	jmp \name
	jmp \name@PLT
	jne \name+2
	lea \name(%rip), %rax
	movl $1, \name+8(%rip)
	mov \name(,%rax,8), %eax
	lea \name(%rax), %eax
	mov \name(%eax), %eax
	mov $\name, %eax
	mov $\name, %rax
	push $\name
	movabs $\name, %rax
	movabs \name, %al
	mov \name@GOTPCREL(%rip), %rax
	add \name@GOTPCREL(%rip), %ecx
	call *\name@GOTPCREL(%rip)
	push \name@GOTPCREL(%rip)
	cmpq $0, \name@GOTPCREL(%rip)
	movq \name@GOTPCREL(%rip), %xmm0
	movabs $\name@GOTOFF, %rax
	.long \name, \name-., \name@GOTPCREL+4
	.quad \name, \name-.
	.short \name
	.endr
	movabs $outside@GOT, %rax
	movabs $outside@PLTOFF, %rax
	.long outside@PLT, outside@SIZE
1:	lea _GLOBAL_OFFSET_TABLE_(%rip), %r15
	movabs $_GLOBAL_OFFSET_TABLE_-1b, %r11
	loop 1b
	jrcxz 1b
	call 0x1234
	jmp 0x1234
	.reloc ., R_X86_64_NONE, outside

	data16 lea thread@tlsgd(%rip), %rdi
	.value 0x6666
	rex64
	call __tls_get_addr@PLT
	lea thread@tlsld(%rip), %rdi
	mov thread@dtpoff(%rax), %eax
	mov thread@gottpoff(%rip), %rax
	mov %fs:thread@tpoff+4, %eax
	mov %fs:4+other_thread@tpoff, %eax
	lea thread@TLSDESC(%rip), %rax
	call *thread@TLSCALL(%rax)
	.quad thread@dtpoff

	.section .tdata, "awT"
thread:	.long 1
	.data
	.byte 0
elsewhere:
