# .file and .loc, with views.
	.file 0 "/source" "main.c" md5 0x00112233445566778899aabbccddeeff
	.file 1 "main.c" md5 0x00112233445566778899aabbccddeeff
	.file 2 "/usr/include" "stdio.h" md5 0xf0112233445566778899aabbccddeeff
	.loc 1 10 3 view -0
	.loc 1 11 5 is_stmt 0 view .LVU1
	.loc 1 12 view .LVU2
	nop
	.loc 2 1000 1 prologue_end discriminator 200 view .LVU3
	.p2align 0
	.loc 1 3 1 is_stmt 1 view .LVU4
	.p2align 4
	.loc 1 4 1 view .LVU5
	nop
	.p2align 4
	.loc 1 5 1 view .LVU6
	.p2align 4
	.loc 1 5 1 view .LVU7
	.skip 19, 0x90
	nop
	.loc 1 6 epilogue_begin
	.p2align 6
	jmp 1f
	.skip 500, 0x90
	.loc 1 7 basic_block isa 1
1:	ret
	.section .text.other, "ax"
	.loc 1 30
	.loc 1 31
	ret
	.section .debug_info
	.uleb128 .LVU1, .LVU2, .LVU3, .LVU4, .LVU5, .LVU6, .LVU7
	.byte .LVU2
