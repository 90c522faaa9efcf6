# Warnings that one option turns on through another, and those that have levels.

# counts N OPTION...: test.c draws that many warnings.
counts() {
    mini-cc -fsyntax-only "${@:2}" test.c 2>messages
    equal "$(awk '/warning:/ { n++ } END { print n + 0 }' messages)" "$1"
}

echo 'static const int spare = 1; void f(int unused) {}' >test.c
counts 2 -Wall -Wextra
counts 0 -Wextra
counts 0 -Wall -Wextra -Wno-unused
counts 0 -Wall -Wno-unused-variable
counts 1 -Wunused-variable

echo 'int g; void f(int g, int a, int b) { { int a; long b; } }' >test.c
counts 3 -Wshadow
counts 2 -Wshadow=local
counts 1 -Wshadow=compatible-local

cat >test.c <<'END'
void g(void);
void f(int x) {
    switch (x) {
    case 0: g(); // FALLTHROUGH
    case 1: g(); // falls through
    case 2: g(); // we fall through to save a line
    case 3: g(); // and go on
    case 4: g();
    }
}
END
for level in 1 2 3 4 5; do
    counts $((level - 1)) -Wimplicit-fallthrough=$level
done

printf '#define USED 1\n#define TESTED\n#define SPARE\n#ifdef TESTED\nint x = USED;\n#endif\n' >test.c
counts 1 -Wunused-macros
has messages "^test.c:3: warning: unused macro 'SPARE'"

printf 'char *s = "%4096s";\n' '' >test.c
counts 1 -pedantic
counts 0 -Wall -Wextra

echo 'int f(void) { char s[2] = "a"; return __builtin_strcmp(s, "abc") == 0; }' >test.c
counts 1 -O2 -Wextra

# What gcc lacks is an error only if it is asked for by name.
echo 'int power = 2 ^ 8;' >test.c
counts 1 -Wall -Werror
refuses 'not a power' mini-cc -fsyntax-only -Werror -Wxor-used-as-pow test.c

# As in gcc, the layout of a file that a program wrote is not judged.
printf 'void f(int x) {\n  if (x) x++; x--;\n}\n' >test.c
counts 1 -Wall
sed -i '1i #line 2' test.c
counts 0 -Wall
