# After .altmacro, parameters need no backslash, and arguments can be calculated or bracketed.
	.altmacro
	.macro show p, q=%2*3
	.ascii "\p|\q|p|q|p&q|x&p&y|xp|3&p|1p|p.x|$p\n"
	.endm
	show 1, 2
	show %1+2
	show %(1+2) 3
	show %-1, <>
	show <a, b>, c
	show <a<b>c>, <a!>b>
	show <a + b>
	.macro text string
	.ascii string
	.endm
	text "keeps its quotes"

	# A table of handlers, as a small kernel has one.
	.macro handler number
handler_&number:
	.if number <> 8
	push $0
	.endif
	push $number
	jmp common
	.endm
	.macro address number
	.quad handler_\number
	.endm
	vector = 0
	.rept 12
	handler %vector
	.pushsection .rodata
	address %vector
	.popsection
	vector = vector + 1
	.endr

	.macro spin count
	LOCAL again, done
	mov $count, %ecx
again:	dec %ecx
	jz done
	jmp again
done:
	.endm
common:	spin 3
	spin 4
	.macro sum from, to
	.long from
	.if to-from
	sum %from+1, to
	.endif
	.endm
	sum 0, 5
	.irp item, %1+1, <3, 4>
	.byte item
	.endr
	.noaltmacro
	.macro plain register
	push \register
	.ascii "register"
	.endm
	plain %rax
