# A script puts everything where GNU ld would.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

places() { nm "$1" | cut -c1-17,19-; }

as "$HERE/data/kernel.s" -o kernel.o
assemble other .data 'other: .long 6'
for options in '' --gc-sections; do
    mini-ld -T "$HERE/data/kernel.ld" other.o kernel.o $options -o ours
    ld -T "$HERE/data/kernel.ld" other.o kernel.o $options -o theirs 2>stderr
    sound ours
    same_output places ours --versus places theirs
    for file in ours theirs; do objcopy -O binary $file $file.bin; done
    cmp ours.bin theirs.bin
done
has readelf.txt 'Entry point address: +0x100004' 'LOAD +0x\w+ 0xffffffff80101000 0x0000000000101000'
lacks readelf.txt unasked junk comment
mini-ld -T "$HERE/data/kernel.ld" other.o kernel.o --gc-sections --oformat=binary -o raw.bin
cmp raw.bin theirs.bin

mini-ld -T "$HERE/data/kernel.ld" other.o kernel.o --defsym=heap=0x9000
equal "$(address a.out heap)" 0x9000
assemble large '.skip 5000'
refuses 'kernel.ld:18:.*the code is too large' mini-ld -T "$HERE/data/kernel.ld" kernel.o large.o other.o

{ printf '\357\273\277' && sed 's/$/\r/' "$HERE/data/kernel.ld"; } >'from windows.ld'
mini-ld -T 'from windows.ld' kernel.o --gc-sections -o windows
cmp ours windows
