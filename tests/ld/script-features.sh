# MEMORY, PHDRS, INCLUDE, orphans, and the script that GNU ld has built in.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

exiting start value
assemble data .data '.globl value' 'value: .long 9' .bss '.skip 32' '.section .extra,"a"' 'extra: .byte 1'

echo 'rom (rx) : ORIGIN = 0x10000, LENGTH = 4K  ram (w!x) : org = 0x20000, len = 64' >regions.ld
cat >memory.ld <<'END'
MEMORY { INCLUDE regions.ld }
SECTIONS {
    .text : { *(.text) *(.extra) } > rom
    .data : { *(.data) } > ram AT> rom
    .bss : { *(.bss) } > ram
    image = LOADADDR(.data);
    top = ORIGIN(ram) + LENGTH(ram);
}
END
mini-ld -T memory.ld start.o data.o --print-memory-usage >usage
exits 9 ./a.out
equal "$(address a.out value) $(address a.out image) $(address a.out top)" '0x20000 0x1000f 0x20040'
has usage '^ram: 36 of 64 bytes'
assemble more .bss '.skip 30'
refuses '\.bss does not fit in the region ram, which overflows by 2 bytes' \
    mini-ld -T memory.ld start.o data.o more.o

cat >segments.ld <<'END'
PHDRS { code PT_LOAD FILEHDR PHDRS FLAGS(5); data PT_LOAD; stack PT_GNU_STACK FLAGS(6); }
SECTIONS {
    . = 0x200000 + SIZEOF_HEADERS;
    .text : { *(.text) } :code
    . = ALIGN(4096) + later;
    .data : { *(.data) } :data
    later = 8;
}
END
mini-ld -T segments.ld start.o data.o
exits 9 ./a.out
sound a.out
has readelf.txt 'Number of program headers: +3' 'LOAD +0x000000 0x0000000000200000 .* R E' \
    '00 +\.text \.extra' '01 +\.data \.bss'
equal "$(address a.out value)" 0x201008
refuses 'no rule of the linker script places .extra' \
    mini-ld -T segments.ld start.o data.o --orphan-handling=error

gcc -c -O1 -fPIE "$HERE/data/everything.c"
for kind in -pie -static; do
    ld "$kind" --verbose | sed -n '/^====/,/^====/{//!p}' >usual.ld
    link_c "$kind" -T usual.ld everything.o
    equal "$(./a.out)" ok
    sound a.out
    has readelf.txt GNU_RELRO
done

# A section that is left out for being empty still has the address that it was given.
echo 'SECTIONS { .text 0x10000 : { *(.text) } .none 0x30000 : { *(.none) }
    .data ADDR(.none) + SIZEOF(.none) : { *(.data) } }' >empty.ld
mini-ld -T empty.ld start.o data.o
equal "$(address a.out value)" 0x30000
