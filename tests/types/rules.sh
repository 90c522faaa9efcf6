# The rules that only two files can show, and what the notes say.
# shellcheck source=tests/types/data/helpers.sh
source "$HERE/data/helpers.sh"

use='void *use = &f;'

# Old-style definitions receive their arguments promoted.
agree "int f(int, double); $use" 'int f(c, x) char c; float x; { return c; }'
agree "int f(); $use" 'int f(c) char c; { return c; }'
agree "int f(void); $use" 'int f() { return 0; }'
differ "parameter 1 is 'char' in first.c, but 'int'" "int f(char); $use" 'int f(c) char c; { return c; }'
differ 'number of parameters' "int f(int); $use" 'int f() { return 0; }'
differ 'needs a prototype' "int f(); $use" 'int f(float x) { return x; }'

agree 'int g(void) { return f(1); }' 'int f(int x) { return x; }'
differ "'f' is called with no declaration" 'int g(void) { return f(); }' 'char *f(void) { return 0; }'

agree "extern int f[]; $use" 'int f[3];'
agree "extern const int f[]; $use" 'typedef int Row[3]; const Row f = {1};'
agree "extern const char *f[]; $use" 'const char *const f[] = {"name"};'
agree "void f(char *); $use" 'void f(const char *p) {}'
differ "declared as 'const int f'" "extern const int f; $use" 'int f;'
differ "declared as 'int f'" "extern int f; $use" 'volatile int f;'
agree "void f(int, int (*)[3]); $use" 'void f(int n, int a[n][n]) {}'
differ 'an array is not a pointer' "extern char *f; $use" 'char f[] = "text";'
differ "defined as 'int f\(void\)'" "extern int f; $use" 'int f(void) { return 0; }'
differ "the type is 'long' in first.c, but 'int'" "typedef long T; extern T f; $use" 'typedef int T; T f;'

agree "extern struct s f; $use" 'struct s { int a; } f;'
agree "extern union u { int a; char b; } f; $use" 'union u { char b; int a; } f;'
agree "extern struct s { struct t *p; int (*g)(); } f; $use" 'struct s { struct t { int a; } *p; int (*g)(int); } f;'
for members in 'int a;' 'int b, a;' 'int a; float b;' 'int a : 3, b : 4, : 0, : 32;'; do
    differ "'struct s' has different members" "void f(struct s { $members } *); $use" \
        'struct s { int a, b; }; void f(struct s *p) {}'
done

# Feature macros rename the members of the system's structs.
agree "#include <time.h>\nvoid f(struct tm *); $use" \
    '#define _GNU_SOURCE\n#include <time.h>\nvoid f(struct tm *t) {}' -std=c11

agree "typedef union { int *i; long *l; } __attribute__((transparent_union)) U; void f(U); $use" \
    'void f(long *p) {}'
agree "extern char f[] __asm__(\"g\"); $use" 'int g;'
agree "extern void f; $use" 'int f;'
agree 'extern int f;' 'double f;' # a declaration that nothing uses does no harm
agree "static int f; $use" 'double f;'
agree 'extern char _end; char *a = &_end;' 'extern int _end[]; int *b = _end;'

# The linker merges these, and keeps one definition.
differ "defined as 'int f'" 'int f;' 'double f;' -fcommon
differ 'keeps only one' '__attribute__((weak)) int f = 1;' 'double f = 2;'
agree '__attribute__((weak)) char f[] = "none";' 'char f[] = "the real one";'
differ 'keeps only one' '__attribute__((weak)) char f[2] = {1};' 'int f[3] = {1};'

# With no definition to go by, the uses must still agree.
differ "declared as 'long f'" "extern int f; $use" 'extern long f; void *other = &f;'

# A wrong header is reported once.
echo 'extern int f;' >wrong.h
echo '#include "wrong.h"
void *other = &f;' >third.c
differ '^wrong.h:1: .* for first.c' "#include \"wrong.h\"\n$use" 'long f;' third.c
equal "$(grep -c warning stderr)" 1

# A type that doubles at each step is too large to record, and costs no time.
huge='typedef int T0;'
for ((i = 1; i < 60; i++)); do huge+="typedef void (*T$i)(T$((i - 1)), T$((i - 1)));"; done
agree "$huge extern T59 f; $use" "$huge T59 f;"
