# In a large file, a repeated line is copied from a cache. It must still follow its context.
{
    for _ in $(seq 4000); do echo '	movq -8(%rbp), %rax'; done
    cat <<'EOF'
	.irp value, 1, 2
	n = \value
	.byte n
	mov $n, %eax
	.endr
	push 8
	nop
	.macro nop
	int3
	.endm
	nop
	.intel_syntax noprefix
	push 8
	.att_syntax
	.rept 2
1:	cld
	jmp 1b
	call 0x100
	.long .
	cld; std
	.endr
	.file 1 "a.c"
	.loc 1 5
	.byte 0x90
	.byte 0x90
	movq -8(%rbp), %rax
	.section .debug_info
	.byte 0
EOF
} >large.s
python3 "$HERE/compare.py" large.s
