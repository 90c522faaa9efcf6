# The order of input sections: SHF_LINK_ORDER, patterns that sort, --unique and INSERT.
# shellcheck source=tests/ld/data/common.sh
# shellcheck disable=SC2016
source "$HERE/data/common.sh"

assemble linked '.section .text.first,"ax"' '.globl _start' '_start: call third' \
    '.section .text.second,"ax"' 'second: ret' '.section .text.third,"ax"' 'third: ret' \
    '.section table,"ao",@progbits,third' '.byte 3' '.section table,"ao",@progbits,_start' \
    '.byte 1' '.section table,"ao",@progbits,second' '.byte 2'
mini-ld linked.o
equal "$(bytes_of a.out table)" 010203
sound a.out
mini-ld linked.o --gc-sections
equal "$(bytes_of a.out table)" 0103
mini-ld -r linked.o -o partial.o
mini-ld partial.o --gc-sections
equal "$(bytes_of a.out table)" 0103
echo 'ENTRY(_start) SECTIONS { .high 0x2000 : { *(.text.first) }
    .text 0x1000 : { *(.text.third) *(.text.second) } }' >moved.ld
mini-ld -T moved.ld linked.o
equal "$(bytes_of a.out table)" 030201

# An entry that is used keeps the section that it is about.
assemble used '.globl _start' '_start: mov entry, %al' '.section .text.other,"ax"' 'other: ret' \
    '.section table,"ao",@progbits,other' 'entry: .byte 9'
mini-ld used.o --gc-sections
equal "$(bytes_of a.out table)" 09

exiting start '$0'
assemble letters '.section .data.c,"aw"' '.byte 3' '.section .data.a,"aw"' '.byte 1' \
    '.section z,"aw"' '.byte 9' '.section .data.b,"aw"' '.byte 2' '.section y,"aw"' '.byte 8'
echo 'SECTIONS { .text : { *(.text) } .data : { *(SORT(.data.*) y z) } }' >sorted.ld
mini-ld -T sorted.ld start.o letters.o
equal "$(bytes_of a.out .data)" 0102030908

mini-ld start.o letters.o '--unique=.data.[ab]'
equal "$(loaded_names a.out)" '.text .data .data.a .data.b z y'
mini-ld start.o letters.o letters.o --unique
equal "$(loaded_names a.out)" '.text .data z y z y'

compile counted 'extern int first[], last[];
    static int one __attribute__((section(".list"), used)) = 20;
    static int two __attribute__((section(".list"), used)) = 20;
    int main(void) { return first[0] + first[1] + (last - first); }'
for place in 'AFTER .data' 'BEFORE .bss' 'AFTER .init_array'; do
    echo "SECTIONS { .list : { first = .; KEEP(*(.list)) } last = .; } INSERT $place;" >added.ld
    link_c counted.o -Wl,--gc-sections,-T,added.ld
    exits 42 ./a.out
    sound a.out
done
loaded_names a.out >names
has names '\.init_array \.list '

# The symbols around an inserted section are next to it, and it stays writable beside .data.
compile changed 'extern int first[], last[];
    int one __attribute__((section(".list"))) = 40;
    int main(void) { return ++first[0] + (last - first); }'
for place in 'AFTER .text' 'BEFORE .data'; do
    echo "SECTIONS { first = ALIGN(4); .list : { *(.list) } last = .; } INSERT $place;" >added.ld
    link_c changed.o -Wl,-z,now,-T,added.ld
    exits 42 ./a.out
done
echo 'SECTIONS { .list : { *(.list) } }' >forgotten.ld
refuses 'give it with -T' mini-ld start.o forgotten.ld
