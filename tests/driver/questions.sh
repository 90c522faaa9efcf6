# The answers that build systems rely on.
equal "$(mini-cc -dumpmachine)" x86_64-linux-gnu
equal "$("$PLAIN/gcc" -dumpversion)" 12
mini-cc --version >version
has version '^mini-cc \(mini\) [0-9]' 'Free Software Foundation'
mini-cc --help >help
has help '^Usage: mini-cc'
mini-cc -v --help >help
has help '^Usage: mini-cc' mini-cpp ' -fwrapv ' --noexecstack --gc-sections ' -fvisibility=' ' -fstack-protector-strong'
lacks help -fsplit-stack
mini-cc -v 2>configuration
has configuration '^Target: x86_64'
test "$(mini-cc -print-file-name=crt1.o)" -ef "$(gcc -print-file-name=crt1.o)"
equal "$(mini-cc --print-file-name=absent.a)" absent.a
equal "$(mini-cc --print-prog-name absent)" absent
equal "$(mini-cc -print-prog-name=cc)" "$BUILD/bin/mini-cc"
equal "$(mini-cc -B /usr/bin -print-prog-name=as)" /usr/bin/as
equal "$(mini-cc -print-libgcc-file-name)" "$BUILD/lib/mini/x86_64-linux-gnu/libmini.a"
mini-cc -print-search-dirs >folders
has folders '^programs: =' '^libraries: =.*/usr/lib/'
refuses 'standard output' mini-cc --version >/dev/full

# A Makefile may ask for each start file and link by hand. atexit needs the __dso_handle of one.
file_named() { mini-cc --print-file-name="$1"; }
printf '#include <stdio.h>\n#include <stdlib.h>\nvoid last(void) { puts("last"); }\nint main(void) { return atexit(last); }\n' >by-hand.c
mini-cc -nostdlib by-hand.c "$(file_named Scrt1.o)" "$(file_named crti.o)" "$(file_named crtbeginS.o)" -lc \
    "$(file_named crtendS.o)" "$(file_named crtn.o)" -o by-hand
equal "$(./by-hand)" last
mini-cc -static -nostartfiles by-hand.c "$(file_named crt1.o)" "$(file_named crti.o)" "$(file_named crtbeginT.o)" \
    "$(file_named crtend.o)" "$(file_named crtn.o)" -o by-hand
equal "$(./by-hand)" last

# Build scripts take the compiler's version from the one line of -v that has the word.
mini-cc -v 2>version
has version '^gcc version 12[.0-9]* \(mini [0-9]'
equal "$(grep -c version version)" 1
