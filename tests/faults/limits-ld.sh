# Past each limit of the linker in man/limits.md there is a clear refusal, within 1 GiB.
# shellcheck source=tests/faults/data/limits.sh
source "$HERE/data/limits.sh"

printf '.globl _start\n_start: ret\n.data\n.byte 1\n' | mini-as -o start.o
# rejects REGEX OPTION... <SCRIPT
rejects() {
    cat >bad.ld
    past "$1" mini-ld start.o "${@:2}" bad.ld
}
echo 'INCLUDE bad.ld' | rejects 'bad\.ld:1:.*too many INCLUDEs' -T
echo 'INPUT(bad.ld)' | rejects 'too many linker scripts'
echo "a = $(repeat 1001 '(')1$(repeat 1001 ')');" | rejects 'bad\.ld:1:.*1000 levels' -T
echo "PHDRS { $(repeat 65 'p{} PT_LOAD; ') }" | rejects 'bad\.ld:1:.*64 segments' -T
repeat 30001 'V{} { };\n' | rejects '30000 versions' -shared --version-script
echo 'SECTIONS { .text : { *(.text) . += 1 << 37; BYTE(1) } }' | rejects '64 GiB' -T
echo 'a = a + 1;' | rejects '100 rounds' -T
past 'no greater than 1 GiB' mini-ld start.o -z max-page-size=0x80000000
# An assembler would pad the file to such an alignment, so a header is patched: that of section 3.
echo '.lcomm zeros, 1' | as -o section.o
headers=$(od -An -tu8 -j40 -N8 section.o)
printf '\0\0\0\200' | dd of=section.o bs=1 seek=$((headers + 3 * 64 + 48)) conv=notrunc status=none
past 'section\.o aligns \.bss to more than the limit of 1 GiB' mini-ld start.o section.o
echo '.comm wide, 1, 1 << 31' | as -o common.o
past 'common\.o aligns wide to more than the limit of 1 GiB' mini-ld start.o common.o
echo '.comm vast, 1 << 47' | as -o vast.o
past 'vast\.o makes vast larger than the limit of 64 TiB' mini-ld start.o vast.o
absent a.out

printf '.globl _start\n_start: ret\n.comm wide, 1, 1 << 30\n' | as -o widest.o
mini-ld widest.o
has <(nm a.out) '^0*40000000 B wide'
