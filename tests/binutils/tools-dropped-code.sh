# The DWARF of a function that the linker dropped starts at address 0. No tool takes it for that of
# the code that is really at those addresses.
{
    echo 'volatile int total; static inline __attribute__((always_inline)) void add(int n) { total += n; }'
    echo 'void unused(void) {'
    seq 600 | sed 's/.*/add(&);/'
    echo '}'
    echo 'int tiny(void) { return 0; }'
    echo 'int main(void) { total = total * 9 + 1; total = total * 7 + 2; return total & 0; }'
} >big.c

check() {
    mini-objdump -dl --inlines --disassemble=main program >listing
    equal "$(grep -oE 'big\.c:[0-9]+|^[a-z]+\(\)|inlined' listing | sort -u | xargs)" 'big.c:605 main()'
    sed -n 's/^ *\([0-9a-f]*\):\t.*/\1/p' listing | mini-addr2line -sfi -e program >places
    equal "$(cut -d' ' -f1 places | sort -u | xargs)" 'big.c:605 main'
    mini-nm -l program >listing
    has listing ' T main\s.*/big\.c:605$'
}
for compiler in mini-cc 'gcc -gdwarf-4' 'gcc -gdwarf-5' clang; do
    $compiler -g -ffunction-sections -c big.c
    mini-cc -Wl,--gc-sections big.o -o program
    check
    # Firmware has real code at address 0.
    echo 'SECTIONS { .text 0 : { *(.text*) } .bss 0x100000 : { *(.bss*) } }' >zero.ld
    mini-ld --gc-sections -e main -T zero.ld big.o -o program
    check
done
