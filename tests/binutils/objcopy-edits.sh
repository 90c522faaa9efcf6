# objcopy's changes to sections and symbols agree with GNU's.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
gcc -g -c "$HERE/data/kinds.c"
gcc kinds.o -o program
printf extra >blob
printf '\xef\xbb\xbfmain # the entry\r\n\r\nconstant' >names
printf 'main\nconstant\n' >clean-names
while read -ra words; do
    edits_like_gnu kinds.o "${words[@]}"
    edits_like_gnu program "${words[@]}"
    equal "$(./edited)" "sum 12"
done <<'END'
-R .comment --add-section .extra=blob
--update-section .comment=blob --rename-section .data=.moved
--set-section-flags .comment=readonly,code --set-section-alignment .comment=8
--redefine-sym helper=aide -W main -L constant --globalize-symbol private_data
--prefix-symbols=my_ --localize-hidden
--weaken --add-symbol mark=.text:4,global,function --add-symbol answer=42
--keep-global-symbols=clean-names
END
mini-objcopy --keep-global-symbols=names program by-list
cmp by-list edited
edits_like_gnu kinds.o --prefix-alloc-sections=.boot --change-section-vma .data=0x100

mini-objcopy --compress-debug-sections kinds.o packed.o
readelf -SW packed.o >listing
has listing 'debug_info .* C '
same_output readelf -wi packed.o --versus readelf -wi kinds.o
mini-objcopy --decompress-debug-sections packed.o
same_output describe packed.o --versus describe kinds.o

# What is removed from the middle of a segment is gone from the file too.
mini-objcopy --dump-section .rodata=bytes -R .rodata program edited
has bytes 'sum %d'
lacks edited 'sum %d'

head -c 9000 /dev/zero >large
refuses 'cannot grow' mini-objcopy --update-section .data=large program edited
refuses 'apart from the rest of its segment' mini-objcopy --change-section-vma .bss+16 program edited
refuses 'already has a section .text' mini-objcopy --add-section .text=blob kinds.o edited
refuses 'blob is also an input' mini-objcopy --add-section .x=blob kinds.o blob
refuses "'tekhex' is not supported" mini-objcopy -O tekhex program edited

# A section is compressed however little that saves, and never if it would grow.
for zeros in $(seq 20 60); do
    printf '.section .debug_z%d\n.ascii "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOP"\n.zero %d\n' "$zeros" "$zeros"
done | mini-as -o zeros.o
mini-objcopy --compress-debug-sections zeros.o
mini-size -A zeros.o | sed -n 's/^\.debug_z//p' | awk '{ print 52 + $1 - $2 }' >savings
has savings '^0$' '^[12]$'
lacks savings -
