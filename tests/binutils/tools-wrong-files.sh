# A file of the wrong kind is named for what it is, and the other files are still read.
cp "$HERE/data/kinds.c" .
gcc -c kinds.c
gcc -S kinds.c
clang -c -emit-llvm kinds.c -o bitcode.o
echo 'int x;' | clang --target=x86_64-apple-macos11 -xc -c - -o mac.o
printf '#!/bin/sh\n' >script
: >empty.o
for tool in nm size strip objcopy 'addr2line -e' 'objdump -d' 'readelf -h'; do
    read -ra command <<<"mini-$tool"
    refuses 'kinds.c is C source; compile it with -c first' "${command[@]}" kinds.c
    refuses 'kinds.s is assembly' "${command[@]}" kinds.s
    refuses 'bitcode.o is LLVM bitcode' "${command[@]}" bitcode.o
    [[ $tool =~ ^(nm|size|objdump) ]] || refuses 'mac.o is a Mach-O file' "${command[@]}" mac.o
    refuses 'script is a script' "${command[@]}" script
    refuses 'empty.o is empty' "${command[@]}" empty.o
    refuses 'cannot read nowhere' "${command[@]}" nowhere
done
cmp kinds.c "$HERE/data/kinds.c"
refuses 'is a linker script' mini-nm "$(gcc -print-file-name=libc.so)" kinds.o >listing
has listing ' T main$'
exits 3 mini-size kinds.c
