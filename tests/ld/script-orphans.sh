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
