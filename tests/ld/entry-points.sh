# Where a program starts, and libraries that are programs too.
# shellcheck source=tests/ld/data/common.sh
# shellcheck disable=SC2016
source "$HERE/data/common.sh"

exiting loader '$7'
mini-ld -shared loader.o -o loader.so
exits 7 ./loader.so

compile runnable '#include <unistd.h>
    const char path[] __attribute__((section(".interp"))) = "/lib64/ld-linux-x86-64.so.2";
    void run(void) { _exit(8); }' -fPIC
link_c -shared runnable.o -Wl,-e,run,-z,now -o runnable.so
exits 8 ./runnable.so

echo 'SECTIONS { .text 0x10000 : { *(.text) } }' >plain.ld
assemble old ud2 '.globl start' 'start: mov $9, %edi' 'mov $60, %eax' syscall
mini-ld -T plain.ld old.o --fatal-warnings
exits 9 ./a.out
mini-ld -T plain.ld loader.o --fatal-warnings
assemble first ud2
mini-ld -T plain.ld first.o loader.o 2>messages
has messages 'has no ENTRY'
exits 7 ./a.out

# A library need not define what its script's ENTRY names.
echo 'ENTRY(_start)' >entry.ld
mini-ld -shared -T entry.ld first.o --fatal-warnings -z defs
nm -D a.out >symbols 2>&1
lacks symbols _start
