# Debug sections are relocated, expanded and compressed.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

printf '#include <stddef.h>\nint dead(void) { return 2; }\nint work(void) {\n    return 1;\n}\n' >work.c
printf '#include <stddef.h>\nint work(void);\n_Thread_local int slot = 7;\nint main(void) { return work(); }\n' >main.c

check() {
    link_c "$@" -Wl,--gc-sections -o program
    equal "$(addr2line -s -e program "$(address program work)")" work.c:3
    readelf -w program >dwarf 2>stderr
    lacks stderr 'Error|Corrupt'
    has dwarf 'DW_AT_name.*: slot$'
}
for options in -gdwarf-4 -g3 '-g -gz'; do
    # shellcheck disable=SC2086
    gcc -c $options -ffunction-sections work.c main.c
    check main.o work.o
    lacks dwarf 'import - offset : (0x)?0$'
    mini-ld -r main.o work.o -o both.o
    check both.o
    lacks dwarf 'import - offset : (0x)?0$'
done
gcc -c -g3 work.c
check main.o work.o -Wl,--compress-debug-sections=zlib
has <(readelf -SW program) '\.debug_str .* MSC '
link_c main.o work.o -Wl,-S -o stripped
readelf -S stripped >sections
has sections symtab
lacks sections debug

compile obsolete 'int main(void) { return 0; }' -g3
objcopy --compress-debug-sections=zlib-gnu obsolete.o
refuses 'obsolete form of compression' link_c obsolete.o
