# Any name can be used in quotes, even one that Intel syntax would take for a register or operator.
cat >intel.s <<'EOF'
	.intel_syntax noprefix
	.globl "rax", "byte"
	.type "rax", @function
"rax":	mov eax, DWORD PTR "byte"[rip]
	lea rcx, [rip + "and" + 4]
	mov edx, OFFSET FLAT:"offset"
	mov rsi, QWORD PTR "st"@GOTPCREL[rip]
	mov eax, DWORD PTR fs:"fs"@tpoff
	call "not"@PLT
	jmp "a \"b\" c"
	.size "rax", .-"rax"
	.comm "byte", 4, 4
	.quad "rax"
EOF
mini-as intel.s -o intel.o
objdump -rt intel.o >listing
has listing 'F \.text.*0+2b rax$' 'PC32 +byte-0x0+4' 'PC32 +and$' '_32 +offset' 'GOTPCRELX +st-' \
    'TPOFF32 +fs' 'PLT32 +not-' 'PLT32 +a "b" c-' '_64 +rax'
