# Numbers, operators, symbols and the directives that store them.
	.data
start:	.byte 1, -1, 255, 'a', 'b, '\n', '\\', '#', ';', 0x7f, 017, 0b101, ~0x80
	.short 1+2*3, (1+2)*3, 1<<4+1, 7|8+1, 6&3*2, -7/2, -7%2, 5!3, !0, !9
	.long 1<2, 2<=1, 3==3, 3<>3, 1&&2, 0||0, 1+1==2, -1>>40, 10U, 0x10UL
	.quad 0xffffffffffffffff, -0x8000000000000000, later, later-start, (later-start)/4
	.octa 0x0102030405060708090a0b0c0d0e0f10, -2, 340282366920938463463374607431768211455
	.float 1.5, -0.1, 1e10, 0f2.5, nan
	.double 3.141592653589793, 1e-310, -nan
	.tfloat 1.1
	.ascii "a\tb\"c\\\101\x41;#/*", "d" "e"
	.asciz "", "x"
	.string16 "hi"
	.uleb128 0, 127, 128, later-start, -1
	.sleb128 -1, 63, 64, -65, start-later
	.zero 3
	.skip 5, 0xaa
	.skip 1000, 7
	.fill 3, 2, 0x1234
	.fill 2, 8, -1
	.fill after-later, 1, 9
	.balign 8, 0xee
	.byte 1
	.p2align 4,,3
	.byte 1
	.p2alignw 3, 0x1122
	.byte 2
	.org start+1400, 0x55
	. = . + 4
later:	.long . - start, .-later, undefined+8, undefined-.
after:
size = after - later
	.set counter, 1
	.byte counter
	.set counter, counter+1
	.byte counter, forward
	.equ forward, size*2
	.equiv once, 7
	.eqv .Ldoubled, counter*2
counter = 5
	.byte .Ldoubled
	.set place, later
	.long place
	.set place, place+4
	.long place
1:	.long 1b, 1f, 2f-1b
1:
2:	.long 1b, .data
"quoted name": .quad "quoted name"
naïve$1: .quad naïve$1 /* a comment
	over two lines */ ; .byte 3
/ a comment too
	.text
	mov $size, %edx
	add $forward, %eax
	add $late, %eax
	mov late(%rax), %eax
	mov 8(%rip), %eax
	andb $~0x80, %al
	andl $~0x80000000, %eax
late = 3

# A label takes over a name from .set.
	.set taken, 5
	.long taken
	.globl taken
taken:	.long taken
	.set stand_in, later_code
	call stand_in
stand_in: ret
later_code: call stand_in
