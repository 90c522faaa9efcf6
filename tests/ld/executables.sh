# Every kind of executable runs, from objects of every kind.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

gcc -c -O1 -fPIE "$HERE/data/everything.c" -o pie.o
gcc -c -O1 -fno-pie "$HERE/data/everything.c" -o fixed.o
gcc -c -O1 -fPIC -fno-plt -ffunction-sections -fdata-sections "$HERE/data/everything.c" -o pic.o
gcc -c -O1 -fPIC -mcmodel=large "$HERE/data/everything.c" -o large.o

check() {
    link_c "$@" -o program 2>stderr
    lacks stderr .
    equal "$* $(./program)" "$* ok"
    sound program
}
for kind in -pie -no-pie -static -static-pie; do
    check "$kind" pie.o
    check "$kind" pic.o -Wl,--gc-sections
done
check -no-pie fixed.o
check -static fixed.o
check -pie large.o
check pie.o -s -Wl,-z,now,-z,noseparate-code,--hash-style=sysv
lacks readelf.txt symtab GNU_HASH
has readelf.txt 'FLAGS.*NOW' '\(HASH\)'
check pie.o -Wl,-z,max-page-size=0x200000,-z,norelro
has readelf.txt 'LOAD.* 0x200000$'
lacks readelf.txt RELRO
check -no-pie fixed.o -Wl,-Ttext-segment=0x10000000
has readelf.txt 'LOAD +0x000000 0x0000000010000000'
