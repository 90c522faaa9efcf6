# Whatever the linker's options, scripts and libraries can see stays, and keeps its meaning.
cat >main.c <<'EOF2'
#include <stdio.h>
int value(void), other(void), calls_value(void);
int main(void) { printf("%d %d %d\n", value(), other(), calls_value()); }
EOF2
echo 'int value(void) { return 1; } int calls_value(void) { return value(); }' >value.c
echo 'int other(void) { return 2; } int spare(void) { return 3; }' >other.c
echo 'int __real_value(void); int __wrap_value(void) { return 10 + __real_value(); }' >wrap.c
mini-cc -O2 -flto -c main.c value.c other.c wrap.c

# agrees ARGUMENT...: the link gives the same program with and without -flto.
agrees() {
    mini-cc "$@" -o ordinary
    mini-cc -flto "$@" -o program
    same_output ./program --versus ./ordinary
    mini-nm program >symbols
}
agrees main.o value.o other.o wrap.o -Wl,--wrap=value
has ours.out '^11 2 1$'
lacks symbols ' other$'
agrees main.o value.o other.o -Wl,--defsym=value=spare
has ours.out '^3 2 '
agrees main.o value.o other.o -u spare
has symbols ' T spare$'
agrees main.o value.o other.o -Wl,--export-dynamic-symbol=spare
has symbols ' T spare$'
lacks symbols ' other$'
echo 'EXTERN(other) ASSERT(DEFINED(spare), "spare is gone")' >checks.ld
agrees main.o value.o other.o checks.ld
has symbols ' T other$'
echo 'V1 { global: other; spare; };' >listed.map
agrees main.o value.o other.o -Wl,--version-script=listed.map,--no-undefined-version
echo 'V1 { global: absent; };' >absent.map
refuses "'absent' is given a version" mini-cc -flto main.o value.o other.o -Wl,--version-script=absent.map,--no-undefined-version
echo 'int newest(void) __asm__("other@@V1"); int newest(void) { return 6; }' >versioned.c
mini-cc -O2 -flto -c versioned.c
agrees main.o value.o versioned.o -Wl,--version-script=listed.map
has ours.out '^1 6 1$'

# A member that was taken stays, for its constructor; and a name keeps the definition that it had.
echo 'int helper(void); int other(void) { return helper(); }' >second.c
echo 'int helper(void) { return 4; }' >early.c
echo 'int puts(const char *); __attribute__((noinline)) int helper(void) { return 5; }
__attribute__((constructor)) static void start(void) { puts("start"); }' >late.c
mini-cc -O2 -flto -c second.c
mini-cc -O2 -c early.c late.c
for name in early second late; do mini-ar rcT lib$name.a $name.o; done
agrees main.o value.o libearly.a libsecond.a liblate.a
has ours.out '^start$' '^1 5 1$'
echo 'int tentative; int other(void) { return tentative; }' >common.c
echo 'int tentative = 5;' >initialized.c
mini-cc -O2 -flto -fcommon -c common.c initialized.c
mini-ar rc libinitialized.a initialized.o
agrees -rdynamic libinitialized.a main.o value.o common.o
has ours.out '^1 0 1$'

# A shared library keeps what it exports, and the program may still take the place of that.
cat >shared.c <<'EOF2'
int value(void), inner(void), private(void), from_program(void);
int calls_value(void) { return value(); }
int other(void) { return inner() + private() + from_program(); }
EOF2
echo 'int value(void) { return 1; } int private(void) { return 20; }
__attribute__((visibility("hidden"))) int inner(void) { return 300; }' >parts.c
echo 'int value(void) { return 7; } int from_program(void) { return 4000; }' >own.c
echo 'V1 { global: value; calls_value; other; local: *; };' >exports.map
mini-cc -O2 -flto -fPIC -shared shared.c parts.c -Wl,--version-script=exports.map -o libshared.so
mini-nm libshared.so >symbols
has symbols ' T value' ' T other'
lacks symbols ' (inner|private)$'
mini-cc -O2 -flto main.c own.c ./libshared.so -o program
equal "$(./program)" "7 4320 7"

# A pipe cannot be read by two links.
mini-cc -O2 -flto -fPIC -shared shared.c parts.c -Wl,--version-script=<(cat exports.map) -o libpiped.so
mini-nm -D libpiped.so >symbols
has symbols ' value@@V1$'

# Messages and views come once.
mini-cc -flto main.o value.o other.o -Wl,--trace,-Map=map -o program >trace
equal "$(grep -c '^value.o' trace)" 1
has map 'main\.o'
equal "$(mini-cc -flto -Wl,--version | grep -c '^GNU ld')" 1
