	.section .multiboot,"a"
	.long 0x1badb002
	.section .boot,"ax"
	.globl boot
boot:	movabs $start, %rax
	jmp *%rax
	.text
start:	mov $stack_top, %rsp
	mov $text_end, %rax
	mov value, %eax
	mov shared, %eax
	ret
	.section .table.b,"a"
	.byte 0xbb
	.section .table.a,"a"
	.byte 0xaa
	.section .junk,"a"
junk:	.byte 0
	.data
value:	.long 5
	.comm shared, 64, 32
