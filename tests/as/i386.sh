# Objects for i386, and 16-bit and 32-bit code in either class, are the same as with GNU as.
# shellcheck disable=SC2016 # a $ in single quotes is the assembler's
same() { python3 "$HERE/compare.py" "$@"; }
same --32 "$HERE/data/i386/relocations.s"
same --32 -mrelax-relocations=no "$HERE/data/i386/relocations.s"
same --32 "$HERE/data/i386/modes.s"
same --64 "$HERE/data/i386/modes.s"

compiled() {
    "$@" -S "$ROOT/tests/binutils/data/kinds.c" -o kinds.s
    same --32 kinds.s
}
compiled gcc -m32 -O2 -g -fPIC -fno-align-functions -fno-align-jumps -fno-align-loops
compiled gcc -m32 -O1 -g -gdwarf-4 -masm=intel -fPIC -mtls-dialect=gnu2 -fno-plt
compiled clang -m32 -Os -fno-addrsig -fPIC -march=haswell

bytes_of() {
    printf '%b\n' "$2" | mini-as "$1" -o bytes.o
    mini-objcopy -O binary bytes.o bytes.bin
    od -An -v -tx1 bytes.bin | tr -d ' \n'
}
# Releases of GNU as pad differently. Ours suits the mode of its own line, and is safe there.
equal "$(bytes_of --32 'nop\n.p2align 3\n.code16\nnop\n.p2align 2\n.code64\nnop\n.p2align 2')" \
    908db42600000000908d7400900f1f00
equal "$(bytes_of --64 '.code16\n.nops 12\n.nops 5, 2')" eb0a8db400008db4000066906690669090
equal "$(bytes_of --32 '.code16gcc\npush $late\npush $0xffff\nlate = 0x12345')" 6668452301006668ffff0000

# A line that has been seen before means something else in another mode.
for mode in 32 16 32; do
    echo ".code$mode"
    printf 'mov %%eax, %%ebx\n%.0s' {1..5000}
done >repeated.s
same --32 repeated.s

# The name chooses the target too.
echo 'start: pushl %eax' >start.s
"$PLAIN/i686-linux-gnu-as" -g --compress-debug-sections start.s -o start.o
objdump -dl start.o >listing
has listing elf32-i386 'start.s:1$' 'push +%eax'

echo '.quad elsewhere' >wide.s
refuses 'has only 32 bits' mini-as --32 wide.s
echo '.word elsewhere + 0x12345' >far.s
refuses 'does not fit in 16 bits' mini-as --32 far.s
