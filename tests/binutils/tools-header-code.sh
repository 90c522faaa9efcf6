# Code from a header is in that header, even when it comes first.
echo 'int first(int n) { return n + 1; }' >first.h
echo '#include "first.h"' >user.c

# check COMPILER...
check() {
    "$@" -c user.c
    equal "$(mini-addr2line -se user.o 0)" first.h:1
    mini-nm -l user.o >listing
    has listing ' T first\s.*/first\.h:1$'
    mini-readelf -wL user.o >listing
    has listing '^first\.h +1 +0 '
    mini-objdump -Sl user.o >listing
    has listing '/first\.h:1$'
    grep -qFx "$(cat first.h)" listing
}
check mini-cc -g
for compiler in gcc clang; do
    check "$compiler" -gdwarf-4
    check "$compiler" -gdwarf-5
done

# The same line of another file is another place.
echo 'static inline __attribute__((always_inline)) int twice(int n) { return n * 2; }' >twice.h
echo 'int outer(int n) { return twice(n) + 1; }' >outer.c
gcc -g -include twice.h -c outer.c
equal "$(mini-objdump -dl outer.o | grep -oE '[a-z]+\.[ch]:1' | uniq | xargs)" \
    'outer.c:1 twice.h:1 outer.c:1'
