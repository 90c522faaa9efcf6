# The sections that the linker treats in a way of their own.
	.section .gnu.linkonce.t.once, "ax"
	.globl once
once:	call grouped@PLT
	ret
	.section .text.grouped, "axG", @progbits, grouped, comdat
	.weak grouped
grouped:
	.cfi_startproc
	movq constant@GOTPCREL(%rip), %rax
	ret
	.cfi_endproc
	.section .rodata.cst8, "aM", @progbits, 8
constant:
	.quad 1, 1
	.section .ctors.00100, "aw"
	.quad once
	.section .fini_array.00200, "aw"
	.quad grouped
	.section table, "aw"
	.quad __start_table, __stop_table
	.section .ordered, "ao", @progbits, once
	.long once - .
	.section .gnu.warning.sum
	.string "a warning"
	.symver once, once@@V1
	.section .note.GNU-stack, "", @progbits
