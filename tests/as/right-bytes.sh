# Spellings whose meaning is easy to get wrong give the bytes that the manuals call for.
while IFS='|' read -r source expected; do
    printf '%b\n' "$source" >one.s
    mini-as -W one.s -o one.o
    mini-objcopy -O binary -j .text one.o one.bin
    equal "$source: $(od -An -v -tx1 one.bin | xargs)" "$source: $expected"
done <<'EOF'
push $0xff7f; push $0xff80; push $0xffff|68 7f ff 00 00 68 80 ff 00 00 68 ff ff 00 00
pushw $0xffff; push $-1|66 6a ff 6a ff
add $0xffff, (%rax); add $0xffff, %cx|81 00 ff ff 00 00 66 83 c1 ff
data16 mov $5, (%rax)|66 c7 00 05 00
.intel_syntax noprefix; push 65408; push QWORD PTR 65535|68 80 ff 00 00 68 ff ff 00 00
.intel_syntax noprefix; push WORD PTR 300|66 68 2c 01
.intel_syntax noprefix; mov [rax], BYTE PTR 5; add [rax], WORD PTR 5|c6 00 05 66 83 00 05
.intel_syntax noprefix; shl eax, BYTE PTR 3|c1 e0 03
.intel_syntax noprefix; mov eax, (last - first) / 2; first: nop; nop; last:|b8 01 00 00 00 90 90
.base64 "", "TQ==", "aW4=", "+/8A"|4d 69 6e fb ff 00
.float 0e2, 0x1p1|00 00 00 40 00 00 00 40
ret; .prefalign 2, end, 0xcc; ret; .prefalign 1, end, nop; end:|c3 cc cc cc c3 90
.macro m a; .ascii "&a&b&a&c&&a"; .endm; m x|78 62 78 63 26 26 61
.irp a, x, y; .ascii "&a"; .endr|78 79
.macro m a; .ascii "\\(a)\\a"; .endm; m x|61 78
.macro m a; .ascii \\a; .endm; m """x"""|78
.macro m a, b; .ascii "\\b"; .endm; m (1,2); m (1,2), 3|32 29 33
.irpc a, 1 2; .byte \\a; .endr|01 02
.eqv a, b; .eqv b, c; c = 1; .byte a; c = 2; .byte a|01 02
.long later; .byte 0; later == . - first; first = .text|05 00 00 00 00
.macro m; .rept 3; .byte 1; .exitm; .endr; .byte 2; .endm; m|01 02
.altmacro; .macro m a; .ascii a; .endm; m "x!!"|78 21
.macro m a; .ascii "\\a"; .endm; m 'a; m x'\\n'|39 37 78 31 30
.irpc a, 'a; .byte \\a; .endr|09 07
.sleb128 0xffffffffffffffff, ~0|ff ff ff ff ff ff ff ff ff 01 7f
.sleb128 -0x8000000000000000|80 80 80 80 80 80 80 80 80 7f
.sleb128 -0x8000000000000001|ff ff ff ff ff ff ff ff ff 7e
p = 5; .macro m p; .byte 7 & p, 7 & \\p; .endm; m 1|05 01
EOF

while IFS='|' read -r source message; do
    printf '%b\n' "$source" >bad.s
    refuses "error: .*$message" mini-as bad.s -o bad.o
done <<'EOF'
push $0xffffffff|does not fit
.intel_syntax noprefix; mov eax, WORD PTR 5|cannot take a number of 16 bits
.intel_syntax noprefix; add [rax], BYTE PTR 5|nothing gives the size
data16 push $0x12345|16 bits that data16
data16 add $0x12345, (%rax)|16 bits that data16
.intel_syntax noprefix; mov eax, DWORD PTR b - a; a: nop; b:|a number or an address
.sleb128 x; x = 0xffffffffffffffff|only 64 bits
.sleb128 1 << 63|only 64 bits
x = 0xffffffffffffffff; .sleb128 x|only 64 bits
.base64 "TQ"|multiple of 4
.base64 "T=Q="|character 2
.octa 1 << 63|only 64 bits
.double 0x10|needs an exponent
.struct 0; ret|choose a section first
.struct 0; .byte 1|only zeros
.struct 0; .space later; later = 1|known here
.cfi_sections .eh_frame, .sframe|\.sframe is not supported
.weak c; .comm c, 4|both weak and common
.type c, @tls_object; .comm c, 4|cannot be common
.comm c, 4; .globl a; .set a, c|'a' is global
.type f, @gnu_indirect_function; f: ret; .long . - f|'f' cannot be subtracted
EOF
refuses 'gsframe is not supported' mini-as --gsframe one.s
mini-as --gsframe=no one.s -o one.o

# An alias has the size of the nearest name along its chain.
echo '.set h, g; .set g, f; f: nop; .size f, 1; .size g, 5' >chain.s
mini-as chain.s -o chain.o
mini-nm -S chain.o >symbols
has symbols '0005 t h$'
