# Every table is shown as GNU's readelf shows it.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
# shellcheck source=tests/binutils/data/elf-samples.sh
source "$HERE/data/elf-samples.sh"
for file in "${samples[@]}"; do
    for option in -a -aW -lSg -t -tW -sCT; do
        like_gnu readelf "$option" "$file"
    done
done
like_gnu --status 1 readelf -h kinds.o "$HERE/data/kinds.c" program
like_gnu readelf -c library.a
like_gnu readelf -s --sym-base=16 program
like_gnu readelf -x .text -p .comment -x 0 -R .eh_frame -x .bss -p .rodata.str1.1 kinds.o
like_gnu readelf -zp .debug_str -x .debug_line kinds.o

# Without its section headers, a program is still readable through its segments.
cp library.so headless
dd if=/dev/zero of=headless bs=1 seek=40 count=8 conv=notrunc status=none
dd if=/dev/zero of=headless bs=1 seek=60 count=4 conv=notrunc status=none
like_gnu readelf -a headless
like_gnu readelf -DsrW headless
has ours.out 'main@@OLD' '^  [0-9]+ offsets$' "^$(nm library.so | sed -n 's/ d __dso_handle//p')$"

head -c 3000 program >truncated
refuses 'truncated: the file is truncated' mini-readelf -hl truncated >listing
has listing 'Entry point address' 'Requesting program interpreter'
refuses 'say what to show' mini-readelf program
refuses "report 'gdb_index' is not supported" mini-readelf --debug-dump=gdb_index program
