# The habits of hand-written libraries: entry macros, renamed registers, unrolled rounds, jump
# tables, slow paths out of line, and notes for the linker.
	.macro ENTRY name:req, alignment=4
	.globl \name
	.type \name, @function
	.p2align \alignment
\name:	.cfi_startproc
	endbr64
	.endm
	.macro END name
	.cfi_endproc
	.size \name, . - \name
	.endm
	.macro SAVE registers:vararg
	.irp register, \registers
	pushq %\register
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %\register, 0
	.endr
	.endm
	.macro RESTORE registers:vararg
	.irp register, \registers
	popq %\register
	.cfi_adjust_cfa_offset -8
	.cfi_restore \register
	.endr
	.endm

	a = %eax; b = %ebx; c = %r12d
	.macro ROTATE_NAMES
	spare = c; c = b; b = a; a = spare
	.endm
	.macro ROUND index shift
	add ((\index) & 15) * 4(%rsi), a
	lea 0xd76aa478(a, b), c
	.if \shift < 0
	ror $-(\shift), a
	.else
	rol $\shift, a
	.endif
	ROTATE_NAMES
	.endm

ENTRY mix
	SAVE rbx r12
	mov %rsp, %r11
	.cfi_def_cfa_register %r11
	and $-64, %rsp
	mov %r11, 8(%rsp)
	.cfi_escape 0x0f, 0x05, 0x77, 0x08, 0x06, 0x23, 0x18
	round = 0
	.rep 9
	ROUND round 7
	ROUND round+1 -3
	round = round + 2
	.endr
	vmovdqa .Lmask+16-0x10(%rip), %xmm3
	.byte 102,15,56,0,195
	mov 8(%rsp), %rsp
	.cfi_def_cfa %rsp, 24
	RESTORE r12, rbx
	.byte 0xf3
	ret
END mix
	.weak mix_alias
	mix_alias = mix
	.symver mix, mix@@LIBRARY_1.0

# The slow path has a frame of its own, in the middle of the text of the fast one.
ENTRY take_lock, 5
	lock; cmpxchgl %esi, (%rdi)
	jnz 1f
	.subsection 1
	.cfi_startproc
1:	SAVE rdi
	call wait@PLT
	RESTORE rdi
	jmp 2f
	.cfi_endproc
	.previous
2:	SAVE rbp
	.pushsection .text.unlikely, "ax", @progbits
	.cfi_startproc
	.cfi_def_cfa_offset 16
3:	ud2
	.cfi_endproc
	.popsection
	js 3b
	.reloc ., BFD_RELOC_NONE, mix_alias
	lea 4f(%rip), %r10
	lea (%r10, %rcx, 8), %r10
	notrack jmp *%r10
	.balign 8
4:	.irpc slot, 012
	.org 4b + \slot * 8, 0x90
	movb $\slot, (%rdi)
	ret
	.endr
END take_lock

	.section .rodata.cst16, "aM", @progbits, 16
	.align 16
.Lmask:	.octa 0x0c0d0e0f08090a0b0405060700010203
	.section .init.text
	.byte 0
	.section .got
	.section .gnu.linkonce.b.counter
	.zero 4
	.section .note.gnu.property, "a"
	.p2align 3
	.long 1f - 0f, 4f - 1f, 5
0:	.asciz "GNU"
1:	.p2align 3
	.long 0xc0000002, 3f - 2f
2:	.long 3
3:	.p2align 3
4:	.section .note.GNU-stack, "", %progbits
