# A message leads back to the header or the macro where the mistake was made.
echo 'struct pair { int a, b; };' >pair.h
printf '#include "pair.h"\n#include "pair.h"\n' >twice.c
refuses "pair.h:1:8: error: redefinition of 'struct pair'" mini-cc -c twice.c
has stderr 'twice.c:1' 'twice.c:2' 'guard'
sed -i '1i #pragma once' pair.h
mini-cc -c twice.c

printf '#define GREETING "hello\nchar *s = GREETING;\n' >quote.c
refuses 'quote.c:2:11: error: missing terminating' mini-cc -c quote.c
has stderr 'quote.c:1:.*note: .*GREETING'
equal "$(grep -c 'quote.c.*error' stderr)" 1
sed -i '1s/$/"/' quote.c
mini-cc -c quote.c

printf 'int\302\240x;\n' >space.c
refuses 'space.c:1:4: error: stray no-break space .* plain space' mini-cc -c space.c
equal "$(grep -c 'space.c.*error' stderr)" 1

# System headers are silent, and other headers are not.
mkdir folder
echo 'static inline int f(int unused) { return 1 << 2 + 3; } long mixed = &f;' >folder/noisy.h
printf '#include <noisy.h>\nint main(void) { return f(1); }\n' >user.c
mini-cc -c -Wall -Wextra -Werror -isystem folder user.c
refuses 'In file included from user.c:1' mini-cc -c -Wall -Werror -I folder user.c

echo 'int a = b1, c = d1, e = f1;' >three.c
refuses "'f1' is not declared" mini-cc -c three.c
refuses "'d1' is not declared" mini-cc -c -fmax-errors=2 three.c
lacks stderr "'f1' is"
refuses '"kind": *"error"' mini-cc -c -fdiagnostics-format=json three.c
