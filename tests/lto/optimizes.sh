# -flto inlines, folds and removes across files, and makes local what nothing outside sees.
cat >library.c <<'EOF2'
int scale = 2, written = 1;
static int calls;
int area(int x) { calls++; return scale * x; }
int count_calls(void) { return calls; }
void never_called(void) { extern void is_nowhere(void); is_nowhere(); }
__attribute__((noinline)) int apply(int (*step)(int), int mode, int x) {
    extern void other_mode(void);
    if (mode != 3)
        other_mode();
    return step(x) + written;
}
__attribute__((noinline)) int pass_on(int (*step)(int), int mode, int x) { return 1 + apply(step, mode, x); }
__attribute__((noinline)) int varies(int x) { return x + 1; }
__attribute__((noipa)) int opaque(int x) { return x; }
__attribute__((used)) int kept(void) { return 5; }
__attribute__((externally_visible)) int visible;
EOF2
cat >main.c <<'EOF2'
#include <stdio.h>
extern int written;
int area(int), count_calls(void), pass_on(int (*)(int), int, int), varies(int), opaque(int);
static int negate(int x) { return -x; }
int main(int argc, char **argv) {
    written = argc;
    int first = area(21);
    printf("%d %d %d %d %d\n", first, count_calls(), pass_on(negate, 3, argc) + pass_on(negate, 3, 9),
           varies(1) + varies(2), opaque(7));
}
EOF2
mini-cc -O2 -flto -c library.c main.c
refuses "undefined reference to 'is_nowhere'" mini-cc main.o library.o
mini-cc -flto -fopt-info-inline main.o library.o -o program 2>remarks
equal "$(./program)" "42 1 -6 5 7"
has remarks "^main.c:7:.*'area'"
mini-nm program >symbols
has symbols ' T main$' ' T kept$' ' B visible$' ' t apply$' ' t varies$' ' [dD] written$'
lacks symbols ' (area|scale|count_calls|never_called|negate|other_mode)$'
mini-objdump -d --disassemble=opaque program >code
lacks code '[$]0x7'

# In an archive too, and in one command.
"$PLAIN/gcc-ar" rc library.a library.o
mini-cc -flto main.o library.a -o archived
mini-cc -O2 -flto main.c library.c -o direct
cmp program archived
cmp program direct

# No program keeps the IR, and any linker can use the ordinary code.
echo 'void is_nowhere(void) {} void other_mode(void) {}' >rest.c
mini-cc -c rest.c
mini-readelf -SW main.o >sections
has sections '\.mini\.ir +PROGBITS .* E '
for linker in "mini-cc -flto -fno-lto" "mini-cc -flto -fuse-ld=bfd" "gcc -flto"; do
    $linker main.o library.a rest.o -o ordinary
    equal "$(./ordinary)" "42 1 -6 5 7"
    mini-readelf -sSW ordinary program >listing
    has listing ' never_called$'
    lacks listing 'mini\.ir'
done

# The ordinary code is that of a plain build.
mini-cc -O2 -c library.c -o plain.o
equal "$(mini-objdump -dr plain.o | tail -n +4)" "$(mini-objdump -dr library.o | tail -n +4)"
