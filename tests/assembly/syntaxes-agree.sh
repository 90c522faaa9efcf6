# Both syntaxes give the same object, through our assembler and through GNU's.
contents() {
    objdump -drs -j .text -j .data -j .rodata "$1" | tail -n +3
}

for options in -O0 "-O0 -fPIC" "-O0 -fno-pic" -O2 "-O2 -fno-pic -fstack-protector-all" \
    "-Os -fcf-protection -fno-plt"; do
    for syntax in att intel; do
        # shellcheck disable=SC2086
        mini-cc -S $options -masm=$syntax "$HERE/data/every-form.c" -o $syntax.s
        mini-as $syntax.s -o ours-$syntax.o
        as --fatal-warnings $syntax.s -o gnu-$syntax.o
    done
    contents gnu-att.o >expected
    has expected '<integers>:'
    for object in gnu-intel.o ours-att.o ours-intel.o; do
        contents $object | diff expected -
    done
done
