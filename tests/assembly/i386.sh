# Code for i386 computes what code for x86-64 does, for each kind of processor and of addressing.
echo 'int main(void) {}' | gcc -m32 -x c - -o probe 2>probe.errors ||
    skip 'needs libc6-dev-i386 and gcc-multilib'
./probe || skip 'needs a kernel that runs 32-bit programs'

mini-cc "$HERE/data/i386/wide.c" -o native
./native >wide.expected
echo 'done' >machine.expected
for options in -O0 '-O0 -fno-pie -march=i586' '-O2 -g' '-Os -fPIC -fstack-protector-all' \
    '-O2 -fno-pie -mpreferred-stack-boundary=2 -march=i586 -fno-omit-frame-pointer' \
    '-O3 -fPIC -fno-plt -msse2 -mfpmath=sse -fstack-clash-protection -fcf-protection' '-Og -g -msse2'; do
    read -ra words <<<"$options"
    for name in wide machine; do
        mini-cc -m32 -fverify "${words[@]}" -c "$HERE/data/i386/$name.c"
        gcc -m32 -no-pie "$name.o" -o "$name"
        "./$name" | diff -u "$name.expected" - || fail "$name.c is wrong with $options"
    done
done

# The other syntax gives the same bytes.
for syntax in att intel; do
    mini-cc -m32 -O2 -fPIC -fno-check-types -masm=$syntax -c "$HERE/data/i386/wide.c" -o $syntax.o
done
cmp att.o intel.o

echo 'int sum(int a, int b) { return a + b; }' >sum.c
mini-cc -m32 -S sum.c
has sum.s 'pushl.%ebp' 'movl.%esp, %ebp' 'movl.8\(%ebp\), %eax' 'addl.12\(%ebp\), %eax'
mini-cc -m16 -S sum.c
has sum.s '\.code16gcc'
