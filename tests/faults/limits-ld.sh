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
absent a.out
