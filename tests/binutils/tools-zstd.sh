# DWARF that is compressed with zstd reads, and links, as if it were not.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
gcc -g -c "$HERE/data/kinds.c" -o plain.o
objcopy --compress-debug-sections=zstd plain.o packed.o || skip 'objcopy lacks zstd'
mini-readelf -t packed.o >listing
has listing ZSTD
like_gnu readelf -wi packed.o
like_gnu objdump -dl packed.o
like_gnu addr2line -fe packed.o 0 20
mini-objcopy --decompress-debug-sections packed.o unpacked.o
same_output readelf -x .debug_info unpacked.o --versus readelf -x .debug_info plain.o
gcc -B"$PLAIN" plain.o -o from-plain
gcc -B"$PLAIN" packed.o -o from-packed
cmp from-plain from-packed

# objcopy writes either method, and converts one to the other.
mini-objcopy --compress-debug-sections=zlib packed.o zlib.o
mini-objcopy --compress-debug-sections=zstd zlib.o zstd.o
for method in zlib zstd; do
    readelf -t $method.o | grep -oE 'ZLIB|ZSTD' | sort -u >methods
    [[ $(<methods) == "${method^^}" ]]
    objcopy --decompress-debug-sections $method.o unpacked.o
    same_output readelf -x .debug_info unpacked.o --versus readelf -x .debug_info plain.o
done
