# Options that real builds pass to adjust a link, each checked by what it changes.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

exiting start "\$0"
in_order() { nm -n "$1" | awk '$3 ~ /^is_/ { print $3 }' | xargs; }

# --sort-section orders code and data, but never the pieces of .init.
assemble pieces '.section .data.b,"aw"' 'is_b: .byte 1' \
    '.section .data.c,"aw"' '.balign 16' 'is_c: .byte 1' \
    '.section .data.a,"aw"' '.balign 4' 'is_a: .byte 1'
mini-ld start.o pieces.o --sort-section alignment
equal "$(in_order a.out)" 'is_c is_a is_b'
mini-ld start.o pieces.o --sort-section=name
equal "$(in_order a.out)" 'is_a is_b is_c'
assemble first '.section .init,"ax"' 'is_first: nop'
assemble second '.section .init,"ax"' '.balign 4' 'is_second: nop'
for rule in '.data.*:is_c is_a is_b' 'SORT_NONE(.data.*):is_b is_c is_a' 'SORT(.data.*):is_a is_b is_c'; do
    echo "SECTIONS { .text : { *(.text) *(.init) } .data : { *(${rule%:*}) } }" >script
    mini-ld start.o first.o second.o pieces.o -T script --sort-section=alignment
    equal "$(in_order a.out)" "is_first is_second ${rule#*:}"
done
refuses 'it takes name or alignment' mini-ld start.o --sort-section=size

refuses overlaps mini-ld start.o pieces.o -Ttext=0x500000 -Tdata=0x500000
mini-ld start.o pieces.o -Ttext=0x500000 -Tdata=0x500000 --no-check-sections
same_output address a.out is_b --versus address a.out _start

compile three 'int one(void) { return 1; } int two(void) { return one(); }
    __attribute__((visibility("hidden"))) int hidden(void) { return 3; }' -fPIC -ffunction-sections
mini-ld start.o three.o --gc-section --gc-keep-exported # a long option may be cut short
nm a.out >symbols
has symbols ' one$' ' two$'
lacks symbols hidden
refuses "unknown option '--gc'" mini-ld start.o --gc

printf 'two\r\n' >names
mini-ld -shared three.o --retain-symbols-file names
equal "$(nm -j a.out)" two
equal "$(nm -Dj a.out | xargs)" 'one two'

echo '{ two; };' >list
mini-ld -pie start.o three.o --export-dynamic-symbol-list=list
equal "$(nm -Dj a.out)" two
mini-ld -shared three.o -Bsymbolic -Bno-symbolic --export-dynamic-symbol-list=list
readelf -rW a.out >relocations
has relocations 'JUMP_SLOT.* one'

echo 'V1 { one; };' >versions
mini-ld -shared three.o -soname libthree.so.1 --default-symver --version-script=versions
sound a.out
nm -D a.out >symbols
has symbols ' one@@V1$' ' two@@libthree\.so\.1$'

mini-ld start.o '--package-metadata={"type":"deb"}'
sound a.out
has readelf.txt 'FDO.*Packaging Metadata: \{"type":"deb"\}'

mkdir folder
ar rc folder/libthree.a three.o
mini-ld --verbose start.o -Lfolder -lthree >log
has log '^SEARCH_DIR\("folder"\);$' '^start\.o$' '^attempt to open folder/libthree\.so failed$' \
    '^attempt to open folder/libthree\.a succeeded$'
mini-ld --verbose >log
has log 'GNU ld' '^SEARCH_DIR\("/usr/lib"\);$'
