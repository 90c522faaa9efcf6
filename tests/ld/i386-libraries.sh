# 32-bit shared libraries: versions, indirect functions, unwinding, and code that is not PIC.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"
needs_i386

cat >library.c <<'END'
int counter = 40, table[] = {1, 2, 3};
int *last = &table[2];
int hook(void) { return 0; }
static int seven(void) { return 7; }
static int (*pick(void))(void) { return seven; }
static int inner(void) __attribute__((ifunc("pick")));
int outer(void) __attribute__((ifunc("pick")));
int (*stored)(void) = inner;
int (*taken(void))(void) { return inner; }
int call(void) { return hook() + inner() + counter++; }
END
cat >main.c <<'END'
extern int counter, *last, (*stored)(void), (*taken(void))(void), outer(void), call(void);
int hook(void) { return 100; }
int main(void) {
    return !(call() == 147 && counter == 41 && *last == 3 && outer() == 7 && stored() == 7 &&
             taken() == stored);
}
END
gcc -m32 -c -O1 -fPIC library.c
echo 'V1 { global: *; };' >versions.map
link_c -m32 -shared library.o -Wl,--version-script,versions.map -o library.so
sound library.so
for kind in pie no-pie; do
    link_c -m32 "-f$kind" "-$kind" main.c ./library.so
    ./a.out
    has <(nm -D a.out) 'call@V1'
done
gcc -m32 main.c ./library.so -o by-gnu
./by-gnu

# The loader patches ordinary code, calls too, so a program can still replace a function.
compile plain 'int counter = 2; int hook(void) { return 0; } int call(void) { return hook() + counter; }' -m32 -fno-pic
link_c -m32 -shared plain.o -o plain.so 2>stderr
has stderr DT_TEXTREL
compile user 'int call(void); int hook(void) { return 40; } int main(void) { return call(); }' -m32 -fno-pic
link_c -m32 -pie user.o ./plain.so 2>stderr
exits 42 ./a.out
refuses 'R_386_PC32.*read-only.*-fPIC' link_c -m32 -shared plain.o -Wl,-z,text

# A PIE's PLT works only with %ebx set.
assemble_32 direct '.globl main' 'main: lea call@GOTOFF(%ebx), %eax'
refuses "R_386_GOTOFF cannot reach 'call'" link_c -m32 -pie direct.o ./plain.so
assemble_32 fixed 'mov call@GOT, %eax'
refuses 'needs the fixed address' mini-ld -shared fixed.o

cat >unwind.c <<'END'
#include <pthread.h>
static int cleaned;
static void clean(int *value) { cleaned = *value; }
static void *run(void *result) { int x __attribute__((cleanup(clean))) = 9; pthread_exit(result); }
int main(void) { pthread_t t; pthread_create(&t, 0, run, 0); pthread_join(t, 0); return cleaned; }
END
for kind in -pie -static; do
    link_c -m32 -fexceptions unwind.c "$kind"
    exits 9 ./a.out
done
