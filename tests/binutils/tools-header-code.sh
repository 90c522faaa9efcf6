# Code from a header is in that header, even when it comes first. Only objdump -l and -S say
# otherwise, as GNU's 2.40 does, and only for the DWARF 5 of gcc and clang.
echo 'int first(int n) { return n + 1; }' >first.h
echo '#include "first.h"' >user.c

# check FILE-THAT-OBJDUMP-NAMES COMPILER...
check() {
    "${@:2}" -c user.c
    equal "$(mini-addr2line -se user.o 0)" first.h:1
    mini-nm -l user.o >listing
    has listing ' T first\s.*/first\.h:1$'
    mini-readelf -wL user.o >listing
    has listing '^first\.h +1 +0 '
    mini-objdump -Sl user.o >listing
    has listing "/$1:1\$"
    grep -qFx "$(cat "$1")" listing
}
check first.h mini-cc -g
for compiler in gcc clang; do
    check first.h "$compiler" -gdwarf-4
    check user.c "$compiler" -gdwarf-5
done
