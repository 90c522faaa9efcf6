# A 32-bit program has narrower words, its own registers, and addends in the holes themselves.
cat >narrow.c <<'END'
int puts(const char *);
int pick(int first, int second) {
    int pair[2] = {first, second};
    return pair[puts("x") & 1];
}
END
echo 'int puts(const char *text) { return *text; }' >puts.c
gcc -m32 -g -fPIC -c narrow.c puts.c
ld -m elf_i386 -shared puts.o -o libputs.so -soname libputs.so
ld -m elf_i386 -pie -e pick narrow.o libputs.so -rpath "$PWD" -z lazy -o narrow

mini-explain --frame pick --call puts --chart narrow >views
has views '0x4\(%ebp\) \| return address +\| +4' '\(%ebp\) \| saved %ebp' 'int pair\[2\] +\| +8' \
    'jmp \*0xc\(%ebx\)' 'R_386_JUMP_SLOT puts, entry 0 of \.rel\.plt' ' in libputs.so$' 'of 4(\.0)? GiB'
mini-explain narrow -o narrow.html
has narrow.html '"wordSize":4' R_386_GOTPC
