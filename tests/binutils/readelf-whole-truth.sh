# Notes and DWARF of an object are relocated before they are shown, and no list is left out.
cat >probe.s <<'EOF'
    .fill 0x21, 1, 0x90
probe:
    ret
    .data
    .quad 0
semaphore:
    .section .note.stapsdt, "", @note
    .long 8, 28, 3
    .asciz "stapsdt"
    .quad probe, 0, semaphore
    .ascii "a\0b\0"
EOF
mini-as probe.s -o probe.o
mini-readelf -n probe.o >report
has report 'Location: 0x0+21, Base: 0x0+, Semaphore: 0x0+8$'

cat >lists.s <<'EOF'
    .section .debug_rnglists
    .long 2f - 1f
1:  .short 5
    .byte 8, 0
    .long 0
    .byte 4, 0x10, 0x20, 0
    .byte 4, 0x30, 0x40, 0
2:
EOF
mini-as lists.s -o lists.o
mini-readelf -wR lists.o >report
has report '0+10 0+20' '0+30 0+40'
echo '.reloc 0, R_X86_64_GOTPCREL, elsewhere' >>lists.s
mini-as lists.s -o lists.o
mini-readelf -wR lists.o >report 2>warnings
has warnings '1 of the relocations in \.rela\.debug_rnglists cannot be applied'

# A core file's note of mapped files, in an object whose type is then changed.
cat >core.s <<'EOF'
    .section .note, "", @note
    .long 5, 48, 0x46494c45
    .ascii "CORE\0\0\0\0"
    .quad 1, 4096, 0x7f0000001000, 0x7f0000003000, 2
    .asciz "/mapped"
EOF
mini-as core.s -o core.o
echo 'PHDRS { notes PT_NOTE; } SECTIONS { .note : { *(.note) } :notes }' >core.ld
mini-objcopy --set-section-flags .note=alloc,readonly,contents core.o
mini-ld -e 0 -T core.ld core.o -o core
printf '\4' | dd of=core bs=1 seek=16 conv=notrunc status=none
mini-readelf -n core >report
has report '0x00007f0000001000  0x00007f0000003000  0x0+2$' '/mapped$'
