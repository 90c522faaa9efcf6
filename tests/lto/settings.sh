# Each function keeps the options that its file was compiled with.
cat >main.c <<'EOF2'
#include <limits.h>
int callee(int);
int main(int argc, char **argv) { return callee(INT_MAX - 1 + argc); }
EOF2
echo 'int callee(int x) { return x + 1 < x ? 3 : 4; }' >callee.c
mini-cc -O2 -flto -c main.c

# with OPTION...: builds the program with a callee that has these, and lists its symbols.
with() {
    mini-cc -O2 -flto -fopt-info-missed "$@" -c callee.c 2>remarks
    mini-cc -flto main.o callee.o "$@" -o program
    mini-nm program >symbols
}
for options in -O1 -fPIC -g -g3 -ffunction-sections -fvisibility=hidden; do
    with $options
    lacks symbols ' callee$'
done
with -fwrapv
exits 3 ./program
for options in -mavx2 -mno-red-zone -masm=intel -fexceptions -fno-builtin -fstack-protector-all; do
    with $options
    has symbols ' t callee$'
done
for options in -O0 -Og -ftrapv -fsanitize=undefined; do
    with $options
    has symbols ' T callee$'
    [[ $options == -O0 ]] || has remarks '^callee.c:.*-flto leaves this file as it is'
done
UBSAN_OPTIONS='' ./program 2>report || true
has report 'callee.c:1:.*overflow'

with --coverage
exits 4 ./program
mini-gcov -t callee.c >counts
has counts '^ *1\*?: +1:int callee'

# Code that may not round once is not inlined where it would be.
echo 'double product(double a, double b, double c) { return a * b + c; }' >product.c
echo 'double product(double, double, double); volatile double v; int main(void) { v = product(v, v, v); }' >user.c
mini-cc -O2 -flto -mfma -std=c11 -c product.c
mini-cc -O2 -flto -mfma user.c product.o -o program
mini-objdump -d program >code
has code vmulsd
lacks code vfmadd

# An asm statement moves to another file only if its text can.
for text in 'incl %0' '1: incl %0; jz 1b' 'again%=: incl %0' 'movl %%fs:0, %0; .p2align 2'; do
    echo "int callee(int x) { __asm__(\"$text\" : \"+r\"(x)); return x; }" >callee.c
    with
    lacks symbols ' callee$'
done
for text in 'at: incl %0' 'call callee' '.pushsection notes; .popsection' 'size = 4'; do
    echo "int callee(int x) { __asm__(\"$text\" : \"+r\"(x)); return x; }" >callee.c
    with
    has symbols ' T callee$'
done
