# The linker needs no driver.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

exiting start "\$42"
mini-ld start.o
exits 42 ./a.out
readelf -lW a.out >segments
lacks segments INTERP DYNAMIC

compile hello 'int puts(const char *); int main(void) { puts("hello"); }'
path() { gcc -print-file-name="$1"; }
mini-ld "$(path crt1.o)" "$(path crti.o)" hello.o -lc "$(path crtn.o)" -o hello
equal "$(./hello)" hello
has <(readelf -l hello) 'interpreter: /lib64/ld-linux-x86-64.so.2'
has <(readelf -wf hello) 'ZERO terminator'

assemble two '.globl one, two' "one: mov \$1, %edi" 'jmp 1f' "two: mov \$2, %edi" \
    "1: mov \$60, %eax" syscall
mini-ld two.o -e two -o two
exits 2 ./two
mini-ld two.o -Ttext=0x500000 -e 0x500007 -o two
exits 2 ./two
mini-ld -N two.o -e one -o writable
exits 1 ./writable
has <(readelf -lW writable) 'LOAD.* RWE'

printf 'abc' >'some data.txt'
exiting size "\$_binary_some_data_txt_size"
mini-ld size.o -b binary 'some data.txt' -o size
exits 3 ./size

assemble boot .code16 "mov \$message, %si" 'message: .byte 7' '.org 510' '.word 0xaa55'
mini-ld boot.o -Ttext 7c00 --oformat binary -o boot.bin
equal "$(stat -c %s boot.bin)" 512
equal "$(od -An -tx1 -N4 boot.bin)" ' be 03 7c 07'
