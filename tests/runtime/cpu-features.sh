# __builtin_cpu_supports and __builtin_cpu_is answer as gcc's do, whichever compiler and runtime are paired.
{
    echo '#include <stdio.h>'
    echo 'int main(void) { __builtin_cpu_init();'
    echo '#define DETECT(name, ...) puts(__builtin_cpu_supports(name) ? name " 1" : name " 0");'
    cat "$ROOT/lib/target/x86/cpu_features.def"
    # gcc 12 looks in the wrong word for some of AMD's older processors.
    echo '#define KIND(id, name, ...) puts(__builtin_cpu_is(name) ? name " 1" : name " 0");'
    grep -Ev 'shanghai|istanbul|b[dt]ver[12]' "$ROOT/lib/target/x86/cpu_kinds.def"
    for level in '' -v2 -v3 -v4; do
        echo "DETECT(\"x86-64$level\")"
    done
    echo '}'
} >ask.c
gcc -c ask.c -o theirs.o
mini-cc -c ask.c -o ours.o
gcc theirs.o -o reference
./reference >expected
has expected '^sse2 1$'
for command in "mini-cc ours.o" "mini-cc theirs.o" "gcc ours.o"; do
    $command -o ask
    same_output ./ask --versus ./reference
done
