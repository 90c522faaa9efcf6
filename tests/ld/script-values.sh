# Numbers, absolute addresses and relative addresses, inside a section and outside it.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

assemble parts '.globl _start, item' '_start: .byte 1, 2, 3' .data 'item: .long 7'
cat >values.ld <<'END'
MEMORY { ram : ORIGIN = 0x5000, LENGTH = 4K }
SECTIONS {
    limit = 0x30;
    .text 0x1010 : { *(.text) }
    mark = .;
    .data 0x2028 : {
        *(.data)
        length = . - item;
        true_length = ABSOLUTE(. - item);
        sum = 4 + 4;
        masked = . & 0xf0;
        true_masked = ABSOLUTE(.) & 0xf0;
        rounded = ALIGN(16);
        rounded_offset = ALIGN(., 16);
        since_mark = . - mark;
        top = ORIGIN(ram) + LENGTH(ram);
        is_filled = ABSOLUTE(. == 4 ? 1 : 2);
        . = limit;
        at_limit = .;
        . = ABSOLUTE(0x2100);
        at_address = .;
    }
    .table . : { SHORT(. & 0xff00) SHORT(item + 1) SHORT(item - _start) }
    outer_masked = item & 0xff00;
    outer_length = at_limit - item;
    base = SEGMENT_START("text-segment", 0x700);
    next = NEXT(0x100);
}
END
mini-ld -T values.ld parts.o
has_values a.out length=0x202c true_length=0x4 sum=0x2030 masked=0x2028 true_masked=0x20 \
    rounded=0x2030 rounded_offset=0x2038 since_mark=0x1019 top=0x6000 is_filled=0x1 \
    at_limit=0x2058 at_address=0x2100 outer_masked=0x2000 outer_length=0x30 base=0x700 next=0x2200
equal "$(bytes_of a.out .table)" 002129201810
mini-ld -T values.ld parts.o -Ttext-segment=0x9000
has_values a.out base=0x9000

# Gaps in code are filled with instructions that do nothing, unless a pattern is given.
cat >fills.ld <<'END'
SECTIONS {
    .text : { *(.text) . += 2; }
    .long : { BYTE(0) . += 11; } =0xa1a2a3a4a5a6a7a8a9
    .mixed : { BYTE(0) FILL(0xabc) . += 3; FILL(0x1K) . += 4; FILL(7) . += 4; }
}
END
mini-ld -T fills.ld parts.o
equal "$(bytes_of a.out .text)" 0102039090
equal "$(bytes_of a.out .long)" 00a1a2a3a4a5a6a7a8a9a1a2
equal "$(bytes_of a.out .mixed)" 000abc0a0000040000000007

# --defsym takes its turn with the script.
echo 'was_given = DEFINED(size) + 1; size = 3;' >turns.ld
mini-ld --defsym size=9 -T turns.ld parts.o
has_values a.out was_given=0x2 size=0x3
mini-ld -T turns.ld --defsym size=9 parts.o
has_values a.out was_given=0x1 size=0x9
