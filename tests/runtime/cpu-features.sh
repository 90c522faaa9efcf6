# __builtin_cpu_supports answers as gcc's does, whichever compiler and runtime are paired.
{
    echo '#include <stdio.h>'
    echo 'int main(void) { __builtin_cpu_init();'
    echo '#define DETECT(name, ...) puts(__builtin_cpu_supports(name) ? name " 1" : name " 0");'
    cat "$ROOT/lib/target/x86/cpu_features.def"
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
