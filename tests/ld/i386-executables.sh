# Every kind of 32-bit executable runs, from objects of every kind.
# shellcheck disable=SC2016 # a $ in single quotes is the assembler's
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"
needs_i386

# Without the package gcc-multilib itself, -m32 does not find <asm/errno.h>.
build() { gcc -m32 -idirafter /usr/include/x86_64-linux-gnu -c -g -O1 "$HERE/data/everything.c" "${@:2}" -o "$1.o"; }
build pie -fPIE
build fixed -fno-pie
build pic -fPIC -fno-plt -ffunction-sections -fdata-sections -gz
build got -fno-pie -fno-plt -fcf-protection

check() {
    link_c -m32 "$@" -o program 2>stderr
    lacks stderr .
    equal "$* $(./program)" "$* ok"
    sound program
    addr2line -fe program "$(address program in_thread)" >place
    has place '^in_thread$' 'everything.c:[1-9]'
}
for kind in -pie -no-pie -static -static-pie; do
    check "$kind" pie.o
    check "$kind" pic.o -Wl,--gc-sections
done
for kind in -no-pie -static; do
    check "$kind" fixed.o
    check "$kind" got.o
    check "$kind" got.o -Wl,--no-relax
done
check pie.o -Wl,-z,now,--hash-style=sysv,--compress-debug-sections=zlib
has readelf.txt 'Class: +ELF32' '\(RELCOUNT\)' "'.rel.plt'" 'debug_info .* C '
check pie.o -Wl,-z,ibtplt
objdump -d -j .plt.sec program >stubs
has stubs endbr32 'jmp +\*0x[0-9a-f]+\(%ebx\)'
check -no-pie fixed.o -Wl,-z,ibtplt,-Map=map
has readelf.txt 'R_386_COPY .*environ'
has map '^\.text +0x080[0-9a-f]{5} '

assemble_32 bare '.globl _start' '_start: mov $1, %eax; mov status, %ebx; int $0x80' .data 'status: .long 5'
for layout in -N -n; do
    mini-ld "$layout" bare.o
    exits 5 ./a.out
done

# The usual script gives the usual layout.
mini-ld -m elf_i386 --verbose | sed -n '/^====/,/^====/{//!p}' >usual.ld
check -static fixed.o -Wl,-T,usual.ld

# With -r the addends go back into the contents, where any linker finds them.
compile first 'const char *words[] = {"south", "west"}; static int own = 1; int *to_own = &own;' -m32 -g -O2
mini-ld -r first.o pic.o -o both.o
sound both.o
check both.o
gcc -m32 both.o -o by-gnu
equal "$(./by-gnu)" ok

# --emit-relocs changes nothing that is loaded.
check -static pie.o -Wl,--build-id=none
objcopy -O binary program plain.bin
check -static pie.o -Wl,--build-id=none,--emit-relocs
objcopy -O binary program kept.bin
cmp plain.bin kept.bin
has readelf.txt "'.rel.text'" R_386_GOTOFF
