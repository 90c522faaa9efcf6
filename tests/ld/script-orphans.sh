# Where an orphan goes among a script's assignments, and what a number means inside a section.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

assemble kernel '.globl _start' '_start: ret' .data '.quad 1' '.section .extra,"aw"' \
    'extra: .quad 2' .bss 'zeros: .zero 8'
cat >kernel.ld <<'END'
MEMORY { ram : ORIGIN = 0x100000, LENGTH = 64K }
SECTIONS {
    .text : { *(.text) } >ram
    .data : { *(.data) second = 4; } >ram
    data_end = .;
    . = ALIGN(4K);
    bss_start = .;
    .bss : { *(.bss) . = ORIGIN(ram) + LENGTH(ram); top = .; } >ram
}
END
ld -T kernel.ld kernel.o -o expected
mini-ld -T kernel.ld kernel.o
for symbol in second data_end extra bss_start zeros top; do
    same_output address a.out $symbol --versus address expected $symbol
done
same_output address a.out data_end --versus address a.out extra

# An orphan keeps its name, and follows the section of the usual name for its kind, even if that is
# empty. Where there is none, it follows the last of its kind, or of a kind that comes before.
assemble strays '.globl _start' '_start: ret' '.section .text.hot,"ax"' ret \
    '.section .rodata.one,"a"' 'one: .byte 1' '.section .data.two,"aw"' '.byte 2' \
    '.section .bss.three,"aw",@nobits' 'three: .zero 3' '.comm four,4'
echo 'SECTIONS { .text 0x1000 : { *(.text) } . = 0x3000; .rodata : { *(.rodata) }
    . = ALIGN(4K); end = .; /DISCARD/ : { *(.comment) } }' >strays.ld
mini-ld -T strays.ld strays.o
equal "$(loaded_names a.out)" '.text .text.hot .rodata.one .data.two .bss .bss.three'
has_values a.out one=0x3000 end=0x4000

# With no section to follow, orphans start at the first address that the script gives.
echo 'SECTIONS { . = 0x5000; .bss : { *(.bss) } }' >late.ld
mini-ld -T late.ld strays.o
has_values a.out _start=0x5000

# A real program runs under a script that leaves almost everything an orphan.
gcc -c -O1 -fPIE -ffunction-sections -fdata-sections "$HERE/data/everything.c"
echo 'ENTRY(_start) SECTIONS { . = 0x10000 + SIZEOF_HEADERS; .text : { *(.text) }
    . = ALIGN(4K); .data : { *(.data) } }' >little.ld
for kind in -pie -no-pie -static; do
    link_c "$kind" -T little.ld everything.o
    equal "$(./a.out)" ok
    sound a.out
done
