# Every fact in the page agrees with the files, for one file and for several with an archive.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

for level in -O0 -O2; do
    mini-explain $level "${SHAPES[@]}" --keep several -o page.html
    check_page page.html several 'PLT entry' "symbol's address" 'chosen address'
    equal "$(several/a.out)" $'total 100\nside 5'
    has page.html '"name":"libshapes.a\(scale.o\)","archive":"libshapes.a","reason":"main.o \(scale\)"'
    lacks page.html 'unused\.o'

    mini-explain $level tour.c --keep one -o page.html
    check_page page.html one 'GOT entry' 'thread offset' "loader's addend" 'no sum' 'copied data'

    # What is explained is the program that the driver would have made.
    mini-cc $level tour.c -o plain
    objcopy -O binary -j .text -j .rodata -j .data plain plain.bin
    objcopy -O binary -j .text -j .rodata -j .data one/a.out explained.bin
    cmp plain.bin explained.bin
done
