# The runtime for i386 computes what libgcc does, unwinds static programs, and has all that glibc wants.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
# Without the package gcc-multilib itself, -m32 does not find <asm/errno.h>.
gnu() { gcc -m32 -idirafter /usr/include/x86_64-linux-gnu -w "$@"; }

gnu -fno-builtin -c "$HERE/data/arithmetic.c"
gnu arithmetic.o -lm -o theirs
mini-cc -m32 arithmetic.o -lm -o ours
same_output ./ours --versus ./theirs

gnu -O2 -fexceptions -c "$HERE/../runtime/data/unwind.c"
for input in unwind.o "$HERE/../runtime/data/unwind.c"; do
    for kind in -static -pie; do
        mini-cc -m32 -w -O2 -fexceptions "$kind" -pthread "$input" -o program
        equal "$(./program)" 'even odd even left cancelled unlocked found 2'
    done
done

names() { nm "$@" 2>/dev/null | awk 'NF > 1 && $(NF - 1) != "w" { print $NF }' | sort -u; }
names -u "$(gnu -print-file-name=libc.a)" "$(gnu -print-file-name=libm.a)" >wanted
names -g --defined-only "$(gnu -print-libgcc-file-name)" "$(gnu -print-file-name=libgcc_eh.a)" >theirs.names
names -g --defined-only "$(mini-cc -m32 -print-libgcc-file-name)" >ours.names
has wanted __addtf3
equal "$(comm -12 wanted theirs.names | comm -23 - ours.names)" ''
