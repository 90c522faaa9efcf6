# -m32 and its kin choose i386 in every stage, and the headers come from the library that is linked.
equal "$(mini-cc -m32 -dumpmachine)" i686-linux-gnu
equal "$(mini-cc --target=i686-linux-gnu -m64 -dumpmachine)" x86_64-linux-gnu
equal "$(mini-cc -m32 -print-multiarch) $(mini-cc -m32 -print-multi-directory)" 'i386-linux-gnu 32'

cat >types.c <<'END'
_Static_assert(sizeof(long) == 4 && sizeof(long double) == 12 && __FLT_EVAL_METHOD__ == 2, "");
_Static_assert(_Alignof(double) == 4 && __alignof__(double) == 8 && __i686__, "");
END
mini-cc -m32 -fsyntax-only types.c
mini-cc -m16 -S types.c
has types.s code16gcc
mini-cc -m16 -m32 -S types.c
lacks types.s code16gcc
refuses "i386 has no type '__int128'" mini-cc -m32 -fsyntax-only -x c - <<<'__int128 wide;'
refuses "both 'fastcall' and 'regparm'" mini-cc -m32 -fsyntax-only -x c - \
    <<<'__attribute__((fastcall, regparm(1))) void f(int);'
refuses "conflicting types" mini-cc -m32 -fsyntax-only -x c - \
    <<<'void f(int); __attribute__((stdcall)) void f(int);'
refuses "no such x86-64 processor" mini-cc -march=i686 types.c
mini-cc -m32 -mmmx -S -x c - <<<'typedef int V __attribute__((vector_size(8))); V f(V v) { return v; }' -o vector.s 2>warnings
has warnings 'gcc passes .* otherwise'

mkdir -p root/usr/{include,lib32,i686-linux-gnu/{include,lib}}
echo native >root/usr/include/which.h
echo cross >root/usr/i686-linux-gnu/include/which.h
found() { mini-cc -m32 --sysroot=root -E -P -x c - <<<'#include <which.h>' | grep .; }
refuses 'install libc6-dev-i386' mini-cc -m32 --sysroot=root types.c
refuses 'package libc6-dev-i386' mini-cc -m32 --sysroot=root -c -x c - <<<'#include <gnu/stubs-32.h>'
touch root/usr/i686-linux-gnu/lib/crti.o
equal "$(found)" cross
touch root/usr/lib32/crti.o
equal "$(found)" native
