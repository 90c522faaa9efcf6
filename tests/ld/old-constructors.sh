# .ctors and .dtors run among .init_array and .fini_array, in the order that GNU ld gives them.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

cat >hooks.c <<'END'
#include <stdio.h>
#define HOOK(name, when) __attribute__((when)) static void name(void) { puts(WHO " " #name); }
HOOK(first, constructor) HOOK(second, constructor)
HOOK(early, constructor(200)) HOOK(earliest, constructor(101))
HOOK(last, destructor) HOOK(next_to_last, destructor) HOOK(late, destructor(200))
END
clang -fno-use-init-array -DWHO='"old"' -c hooks.c -o old.o
clang -DWHO='"new"' -c hooks.c -o new.o
readelf -SW old.o >sections
has sections '\.ctors\.65335' '\.dtors '
compile main 'int main(void) { return 0; }'
gcc main.o new.o old.o -o expected
./expected >expected.txt
equal "$(wc -l <expected.txt)" 14

mini-ld -r new.o old.o -o both.o
for inputs in 'new.o old.o' 'new.o old.o -no-pie -Wl,--gc-sections' both.o; do
    read -ra words <<<"$inputs"
    link_c main.o "${words[@]}" -Wl,--fatal-warnings
    ./a.out | diff expected.txt -
done

assemble ragged '.section .ctors,"aw"' '.long 0' '.quad main'
refuses 'not a list of 8-byte addresses' link_c main.o ragged.o
assemble packed '.section .debug_list' '.quad main' '.zero 800000'
objcopy --compress-debug-sections=zlib packed.o
sed -i 's/\.debug_list/.ctors.1234/' packed.o
refuses 'not a list of 8-byte addresses' link_c main.o packed.o

# A kernel's script keeps the list for its own start-up code.
exiting start "\$0"
assemble list '.section .ctors,"aw"' '.quad 1, _start'
echo 'SECTIONS { . = 1M; .text : { *(.text) } .ctors : { *(.ctors) } }' >kernel.ld
mini-ld -T kernel.ld start.o list.o
readelf -x .ctors a.out >dump
has dump ' 01000000 00000000 00001000 00000000'
