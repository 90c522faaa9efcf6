# Raw bytes go into an object and come out of a program, and a kernel can change its class.
printf 'payload' >my-data.txt
mini-objcopy -I binary -O elf64-x86-64 --rename-section .data=.rodata,alloc,readonly my-data.txt data.o
gcc -z noexecstack -xc - -xnone data.o -o user <<'END'
#include <stdio.h>
extern char _binary_my_data_txt_start[], _binary_my_data_txt_end[];
int main(void) {
    fwrite(_binary_my_data_txt_start, 1, _binary_my_data_txt_end - _binary_my_data_txt_start, stdout);
}
END
equal "$(./user)" payload

as -o boot.o <<<'.globl _start; _start: jmp _start; .data; .word 0xaa55; .bss; .zero 4'
ld -Ttext=0x7c00 boot.o -o boot
for flags in "" "-j .text" "--gap-fill 0xff --pad-to 0x9000" "--change-section-lma .data=0x400000" \
    "--set-section-flags .bss=alloc,load,contents"; do
    read -ra words <<<"$flags"
    objcopy -O binary "${words[@]}" boot wanted
    mini-objcopy -O binary "${words[@]}" boot edited
    cmp wanted edited
done

mini-objcopy -O elf32-i386 --change-addresses 0x100000 boot narrow
readelf -hlsW narrow >listing
has listing 'ELF32' 'Intel 80386' 'Entry point address: +0x107c00' 'LOAD .* 0x0010[0-9a-f]{4} ' \
    '00107c00 .* _start'
refuses 'cannot convert' mini-objcopy -O elf32-i386 user narrow

# Linux makes its x32 code so: the relocations are narrowed with all the rest.
echo 'extern int there; int *here = &there; int get(void) { return there; }' | gcc -O -xc -c - -o wide.o
mini-objcopy -O elf32-x86-64 wide.o x32.o
objdump -r x32.o >listing
has listing elf32-x86-64 '^0{8} R_X86_64_64 +there$' 'R_X86_64_PC32 +there-0x0*4$'
refuses 'cannot convert .rela.text' mini-objcopy -O elf32-i386 wide.o narrow.o
