# What boot sectors and small kernels ask for. None of it needs a 32-bit C library.
# shellcheck disable=SC2016 # a $ in single quotes is the assembler's
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

bytes_in() { od -An -v -tx1 "$1" | tr -d ' \n'; }

assemble_32 sector .code16 '.globl start' 'start: mov $text+1, %si; call far; jmp near' \
    '.byte small+1' '.data' 'text: .ascii "hi"'
assemble_32 rest .code16 '.globl far, near, small' 'near: nop' 'far = 0xfff0' 'small = 0x41'
mini-ld -m elf_i386 -N -e start -Ttext 0x7c00 --oformat binary sector.o rest.o -o sector.bin
equal "$(bytes_in sector.bin)" be0c7ce8ea83e9010042906869
mini-ld -N -e start -Ttext 0x7c00 --oformat elf32-i386 sector.o rest.o
sound a.out
has readelf.txt 'Machine: +Intel 80386' 'Entry point address: +0x7c00' 'LOAD +0x0000[0-9a-f]{2} 0x00007c00 .* RWE'
refuses 'R_386_16 .* does not fit in 16 bits' mini-ld -e start -Ttext 0x17c00 sector.o rest.o
assemble_32 stack '.comm stack, 4096'
mini-ld -e 0 stack.o
equal "$(loaded_names a.out)" .bss

# Start-up files from before glibc 2.32 have gcc's helper in the older kind of section.
assemble_32 old '.section .gnu.linkonce.t.thunk,"ax"' '.globl thunk' 'thunk: ret'
assemble_32 new '.section .text.thunk,"axG",@progbits,thunk,comdat' '.globl thunk' 'thunk: ret'
mini-ld -e thunk old.o new.o
mini-ld -e thunk new.o old.o

# A 16-bit distance wraps around within its segment, and a 32-bit one within memory.
assemble_32 back .code16 'call low' .code32 'call low' '.word minus'
mini-ld -e 0 -Ttext 0xf000 --defsym low=0x10 --defsym minus=0xfffffffe --oformat binary back.o
equal "$(bytes_in a.out)" e80d10e80810fffffeff
assemble_32 high 'call low' '.long . + 0x20000000'
mini-ld -e 0 -Ttext 0xf0000000 --defsym low=0x10 --oformat binary high.o
equal "$(bytes_in a.out)" e80b00001005000010
refuses 'past the end of the address space' mini-ld -e 0 -Ttext 0xfffffffc --defsym low=0 high.o

# A kernel that is loaded low and runs high, with a file inside it.
cat >kernel.ld <<'END'
/* Not OUTPUT_FORMAT(elf64-x86-64). */
OUTPUT_FORMAT("elf32-i386", "elf32-i386", "elf32-i386")
OUTPUT_ARCH(i386)
ENTRY(_start)
SECTIONS { . = 0x80100000; .text : AT(0x100000) { *(.text) } . = ALIGN(0x1000); .data : { *(.data) } }
END
printf abc >blob
assemble_32 entry '.globl _start' '_start = entry - 0x80000000' 'entry: mov $_binary_blob_size, %eax'
mini-ld -T kernel.ld entry.o -b binary blob
sound a.out
has readelf.txt 'Entry point address: +0x100000' 'LOAD .* 0x80101000 0x00101000'
has_values a.out _binary_blob_start=0x80101000 _binary_blob_size=0x3

# An addend in the contents picks its string, though the strings have moved.
assemble_32 one '.section .rodata.str,"aMS",@progbits,1' '.string "same"'
assemble_32 two '.section .rodata.str,"aMS",@progbits,1' '.string "other"' '1: .string "same"' .data '.long 1b'
mini-ld -e 0 --section-start .rodata=0x5000 -Tdata 0x6000 one.o two.o
equal "$(bytes_of a.out .data)" 00500000

# The target comes from an option, the first input, a script, or the linker's own name.
ar rcs libentry.a entry.o
ln -s "$(command -v mini-ld)" i686-linux-gnu-ld
./i686-linux-gnu-ld -r -b binary blob -o by-name.o
mini-ld -r --oformat elf32-i386 -b binary blob -o by-format.o
mini-ld -r -T kernel.ld -b binary blob -o by-script.o
mini-ld -r --whole-archive libentry.a -o by-archive.o
for object in by-*.o; do
    has <(readelf -h "$object") 'Class: +ELF32'
done

assemble wide nop
refuses 'wide.o is a 64-bit file for x86-64.* -m32.*-m elf_x86_64' mini-ld entry.o wide.o
refuses 'entry.o is a 32-bit file for i386.* -m64.*-m elf_i386' mini-ld wide.o entry.o
refuses 'elf32-i386 is for i386.*-m elf_i386' mini-ld -T kernel.ld wide.o
refuses 'does not suit -m elf_x86_64' mini-ld -m elf_x86_64 --oformat elf32-i386 wide.o
mkdir wide
ar rcs wide/libentry.a wide.o
mini-ld -m elf_i386 -Lwide -L. -lentry by-name.o 2>stderr
has stderr 'skipping wide/libentry.a.*not for i386'

gcc -m32 -c -g -gz -O1 -fPIC -x c - -o victim.o <<<'__thread int t; int f(void); int g(void) { return f() + t; }'
damage() { "$HERE/data/damage.py" "${DAMAGE_COUNT:-60}" "$@"; }
mini-ld -shared victim.o -z noseparate-code -z norelro -o victim.so
damage victim.o -shared --eh-frame-hdr victim.o
damage victim.o -r victim.o
damage victim.so -shared victim.o victim.so
