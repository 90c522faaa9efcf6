# Each limit on DWARF that the man pages give is reached, and one more is an error.

# frame DIRECTIVE...: makes frame.o, a function with those directives.
frame() {
    printf '%s\n' .cfi_startproc nop "$@" nop .cfi_endproc | as -o frame.o
}
frame '.cfi_offset 159, -16'
mini-readelf -wF frame.o >listing
has listing ' r159 '
frame '.cfi_offset 160, -16'
refuses 'frame.o: .eh_frame passes the limit of 160 registers' mini-readelf -wF frame.o >listing

frame '.rept 1024' .cfi_remember_state .endr
mini-readelf -wF frame.o >listing
has listing 'rsp\+8'
frame '.rept 1025' .cfi_remember_state .endr
refuses '.eh_frame passes the limit of 1024 remembered states' mini-readelf -wF frame.o >listing

# nested_expression DEPTH: DW_CFA_def_cfa_expression of DW_OP_lit0 inside DW_OP_entry_value.
nested_expression() {
    local bytes=0x30 length=1 depth
    for ((depth = 1; depth < $1; depth++, length += 2)); do
        bytes="0xa3, $length, $bytes"
    done
    frame ".cfi_escape 0x0f, $length, $bytes"
}
nested_expression 16
mini-readelf -wf frame.o >listing
has listing 'DW_OP_lit0\){16}'
nested_expression 17
refuses '.eh_frame passes the limit of 16 nested expressions' mini-readelf -wf frame.o >listing

# nested_entries DEPTH: makes deep.o, whose unit holds lexical blocks so deep.
nested_entries() {
    as -o deep.o <<END
code:   nop
        .section .debug_abbrev
        .byte 1, 0x11, 1, 0x11, 0x01, 0x12, 0x0b, 0, 0  # a unit, with an address and a length
        .byte 2, 0x0b, 1, 0, 0, 0                       # a block
        .section .debug_info
        .long 2f - 1f
1:      .short 4
        .long 0
        .byte 8, 1
        .quad code
        .byte 1
        .fill $1, 1, 2
        .fill $1 + 1, 1, 0
2:
END
}
nested_entries 1000000
equal "$(mini-addr2line -fpe deep.o 0)" 'code at ??:?'
