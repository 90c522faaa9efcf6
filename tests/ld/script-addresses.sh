# Where sections go: empty ones, those that are not loaded, and those that are copied out of ROM.
# shellcheck source=tests/ld/data/common.sh
# shellcheck disable=SC2016
source "$HERE/data/common.sh"

assemble code '.globl _start' '_start: .byte 1, 2, 3'
assemble data .data '.balign 8' 'item: .byte 4, 5, 6' .bss '.balign 16' 'zeros: .zero 20'

# lay_out OBJECTS DESCRIPTIONS SYMBOL=VALUE...: the descriptions follow three bytes of code.
lay_out() {
    cat >test.ld <<END
MEMORY { rom : o = 0x1000, l = 4K  ram : o = 0x8000, l = 4K }
REGION_ALIAS("flash", rom);
SECTIONS { .text : { *(.text) } >flash $2 /DISCARD/ : { *(.bss) } }
END
    # shellcheck disable=SC2086
    mini-ld -T test.ld $1
    has_values a.out "${@:3}"
}

# An empty section moves the location counter only if it defines a symbol or asks to be kept.
lay_out code.o '.data 0x4000 : { PROVIDE(unused = .); *(.data) } end = .;' end=0x1003
lay_out code.o '.data 0x4000 : { *(.data) . = ALIGN(. != 0 ? 8 : 1); } end = .;' end=0x1003
lay_out code.o '.data 0x4000 : { . += 0; ASSERT(1, "x"); } end = .;' end=0x1003
lay_out code.o '.data 0x4000 : { first = .; *(.data) } end = .;' first=0x4000 end=0x4000
lay_out code.o '.data 0x4000 : { . = .; } end = .;' end=0x4000
lay_out code.o '.comment 0 : { *(.comment); LINKER_VERSION; } end = .;' end=0x1003

both='code.o data.o'
for type in COPY INFO DSECT OVERLAY; do
    lay_out "$both" ".data : { *(.data) } >ram .bss : { *(.bss) } >ram
        .heap ($type) : { low = .; . += 0x100; high = .; } >ram
        .stack ($type) : { bottom = .; . += 8; } >ram" low=0x8024 high=0x8124 bottom=0x8024
done

from='from = LOADADDR(.data);'
lay_out "$both" ".data : { *(.data) } >ram AT>rom $from" item=0x8000 from=0x1003
lay_out "$both" ".data : ALIGN(16) { *(.data) } >ram AT>rom $from" from=0x1010
lay_out "$both" ".data : { *(.data) } AT>rom $from" item=0x1008 from=0x1008
lay_out "$both" ".one : { BYTE(1) } >ram AT>rom .data : { *(.data) } >ram $from" from=0x1004
lay_out "$both" ".one : { BYTE(1) } >ram AT>rom
    .data : ALIGN_WITH_INPUT { *(.data) } >ram AT>rom $from" item=0x8008 from=0x100b
lay_out "$both" ".one : AT(0x1800) { BYTE(1) } >ram .data 0x8100 : { *(.data) } >ram $from" \
    from=0x1900

lay_out "$both" '.data : SUBALIGN(32) { *(.data) } >rom first = ADDR(.data);' first=0x1020
lay_out "$both" '.data : { *(.data) } >rom . = ALIGN(ALIGNOF(NEXT_SECTION)); first = .;
    size = SIZEOF(NEXT_SECTION); .none : { *(.none) } .bss : { *(.bss) } >rom' first=0x1010 size=0x14

# A constraint holds for a whole description.
lay_out "$both" '.both : ONLY_IF_RO { *(.data) chosen = ABSOLUTE(1); } >rom
    .both : ONLY_IF_RW { *(.data) } >ram size = SIZEOF(.both);' item=0x8000 size=0x3
nm a.out >symbols
lacks symbols chosen

# PHDRS may come last, and an image with nothing to relocate needs no tables for a loader.
exiting five '$5'
cat >bare.ld <<'END'
SECTIONS {
    . = SIZEOF_HEADERS;
    .text : { *(.text) } :all
    /DISCARD/ : { *(.dynamic .dynsym .dynstr .gnu.hash) }
}
PHDRS { all PT_LOAD FILEHDR PHDRS; }
END
mini-ld -pie --no-dynamic-linker -T bare.ld five.o
exits 5 ./a.out
assemble pointer .data '.quad _start'
refuses 'leaves out .dynamic' mini-ld -pie --no-dynamic-linker -T bare.ld five.o pointer.o
