# Where one argument of a macro ends and the next begins, and which spaces are kept.
	.macro show a b c d
	.ascii "\a|\b|\c|\d\n"
	.endm
	show 1 -2
	show 1 + 2 3
	show 1 - 2
	show a * b
	show $1 $2 %rax *%rbx
	show (1 + 2) ~3
	show (4*8) (%rsp)
	show (a b) c, [a - b]
	show x , y ,z
	show "x"y "a + b" +1
	show x, c = 2
	.macro rest all:vararg
	.ascii "\all\n"
	.endm
	rest 1, 2 , 3 + 4 five
	.ifc a + b,a+b; .byte 1; .endif
	.ifc a  b , a b; .byte 2; .endif
	.ifc a b,ab; .byte 3; .endif
	.ifc "a,b","a,b"; .byte 4; .endif
	.irp value, 1 -2,,3
	.ascii "<\value>"
	.endr
	.irpc character, a,b
	.ascii "<\character>"
	.endr
	.irpc character, "1 2"
	.ascii "<\character>"
	.endr
