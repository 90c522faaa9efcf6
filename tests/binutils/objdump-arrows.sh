# --visualize-jumps and --disassembler-color draw and colour what GNU's objdump does.
as -o code.o <<'END'
f:  test %edi, %edi
    jz 2f
1:  dec %edi
    js 2f
    movabs $0x1122334455667788, %rax
    jnz 1b
    call f
    call g
2:  jmp 3f
3:  jmp 3b
    lea f(%rip), %rax
    jz 2b
    jmp f
g:  lock addl $1, -8(%rbp,%rax,4)
    fadd %st(1), %st
    vaddps {rn-sae}, %zmm1, %zmm2, %zmm3{%k1}{z}
    jmp *8(%rax)
END
# Later versions of GNU's draw the corners with other characters.
corners() { "$@" | tr ",'" '/\134'; }
for options in -d -dw '-d --no-show-raw-insn' '-d --prefix-addresses' '-d --visualize-jumps=off'; do
    read -ra words <<<"$options"
    same_output corners mini-objdump --visualize-jumps "${words[@]}" code.o \
        --versus corners objdump --visualize-jumps "${words[@]}" code.o
done

uncolored() { corners "$@" code.o | sed 's/\x1b\[[0-9;]*m//g'; }
for style in color extended-color; do
    same_output uncolored mini-objdump -d --visualize-jumps=$style --disassembler-color=$style \
        --versus corners objdump -d --visualize-jumps code.o
done
mini-objdump -d --visualize-jumps=color code.o | tr '\033' E >arrows
has arrows 'E\[3[1-6]m/-+>E\[0m 85 ff'

# Where a colour is ended and begun again makes no difference to the eye.
colors() {
    "$@" code.o | tr '\033' E | sed -E ':a; s/(E\[[0-9;]+m)([^E]*)E\[0m\1/\1\2/; ta'
}
for options in on extended 'on -Mintel' terminal off; do
    read -ra words <<<"--disassembler-color=$options"
    same_output colors mini-objdump -d "${words[@]}" --versus colors objdump -d "${words[@]}"
done
refuses "'pink' is not valid" mini-objdump -d --visualize-jumps=pink code.o

mini-objdump -i >formats
has formats '^elf64-x86-64$' '^ \(header little endian, data little endian\)$' '^  i386$' '^ihex$' \
    '^mach-o 64-bit x86-64$'
