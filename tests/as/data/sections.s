# Sections, groups and what can be said about symbols.
	.file "sections.c"
	.ident "first"
	.ident "second"
	.text 2
	.byte 3
	.text
	.byte 1
	jmp last
	.subsection 1
	.byte 2
last:	.previous
	.byte 4
	.pushsection .rodata.str1.1, "aMS", @progbits, 1
.Ltext:	.string "text"
	.pushsection .data, 1
	.quad .Ltext, .Ltext+1
	.popsection
	.popsection
	lea .Ltext(%rip), %rax
	.section .text.shared, "axG", @progbits, shared, comdat
	.weak shared
shared:	call outside
	.section .rodata.shared, "a?"
	.byte 1
	.section .text.shared, "axG", @progbits, unnamed_group
	nop
	.section .text.twin, "ax", @progbits, unique, 1
	nop
	.section .text.twin, "ax", @progbits, unique, 2
	ret
	.section .tied, "ao", @progbits, last
	.section .kept, "awR"
	.section .notes-for-us, "e", %progbits
	.long 1
	.section .note.ours, "a"
	.section .init_array.00100, "aw"
	.quad last
	.section .tbss
thread:	.zero 4
	.section .rodata.empty
	.bss
	.zero 3
	.skip 0x100000000
	.local private
	.comm private, 24, 16
	.lcomm small, 3
	.lcomm large, 100
	.comm common, 12
	.comm aligned, 8, 64
	.zero 2
	.text
	.globl function, declared
	.type function, @function
	.protected function
function: ret
	.size function, .-function
	.globl alias
	.set alias, function
	.type chosen, %gnu_indirect_function
chosen:	ret
	.hidden hidden_outside
	.weak weak_unused, weak_used
	.weakref reference, weakly_used
	.weakref other_reference, strongly_used
	.weakref unused_reference, never_used
	.set renamed, outside
	.globl constant
	.set constant, 42
	.type only_one, @gnu_unique_object
only_one:
	.quad weak_used, reference, other_reference, strongly_used, renamed, alias
	call chosen
	.globl old, new, newest
old:
new:
newest:	.symver old, api@V1
	.symver new, api@@V2
	.symver newest, other@@@V3
	.symver imported, memcpy@GLIBC_2.2.5
	call imported
