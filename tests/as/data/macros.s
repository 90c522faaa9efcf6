# Macros, repetition and conditions.
	.macro pair first, second=9
	.byte \first, \second
	.endm
	pair 1, 2
	pair 3
	PAIR 4 5
	pair 1 + 2, (3 + 4)
	pair second=6, first=7
	.macro count_down from:req
	.byte \from
	.if \from
	count_down (\from-1)
	.endif
	.endm
	count_down 4
	.macro all first, rest:vararg
	.long \first
	.ifnb \rest
	all \rest
	.endif
	.endm
	all 1, 2, 3
	.macro labelled name, suffix
\name\()_end: mov\suffix $1, (%rax)
.Lunique\@: jmp .Lunique\@
	.endm
	labelled one, l
	labelled two, b
	.macro early n
	.rept 3
	.byte \n
	.endr
	.ifeq \n
	.exitm
	.endif
	.byte 0xff
	.endm
	early 0; early 1
	.macro outer name
	.macro \name text
	.ascii "\text"
	.endm
	.endm
	outer inner
	inner "a, b"
	.purgem inner
	.macro load from to
	mov \from, \to
	.endm
	load "8(%rax,%rbx,2)" %rcx
	load $1,%eax
	.irp register, rax, rbx, r12
	push %\register
	.endr
	.irpc digit, 123
	.byte \digit
	.endr
	i = 0
	.rept 3
	.rept 2; .byte i; i = i + 1; .endr
	.endr
	.rept 0
	not assembled
	.endr
	.if 0
	.if 1
	not "assembled .endif"
	.else
	.endif
	.elseif i == 6
	.byte 0xa1
	.else
	.byte 0xa2
	.endif
	.ifdef i; .byte 1; .else; .byte 2; .endif
	.ifndef nowhere; .byte 3; .endif
	.ifc a b, a b; .byte 4; .endif
	.ifnc %rax,%rbx; .byte 5; .endif
	.ifeqs "x", "y"; .byte 6; .endif
	.ifgt 1; .byte 7; .endif
	.iflt 1; .byte 8; .endif
	.set pointer, %rsi
	mov (pointer), %eax
	mov pointer, %rax
	.end
	not assembled
