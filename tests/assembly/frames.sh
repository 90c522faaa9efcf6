for options in -O0 "-O0 -fomit-frame-pointer" "-O0 -fstack-protector-all" -O2 \
    "-O2 -fno-omit-frame-pointer" "-O2 -fstack-protector-strong -mno-red-zone"; do
    # shellcheck disable=SC2086
    mini-cc $options "$HERE/data/frames.c" -o frames
    ./frames
done

# An overflow meets the guard.
cat >smash.c <<'END'
int main(int argc, char **argv) {
    volatile char buffer[16];
    for (int i = 0; i < 31 + argc; i++)
        buffer[i] = 1;
    return argv == 0;
}
END
mini-cc -fstack-protector smash.c
exits 134 ./a.out 2>stderr
has stderr 'stack smashing'

echo 'void f(void *); void g(void) { char huge[3L << 30]; f(huge); }' >huge.c
refuses "huge.c:1:.*'g' take 1 GiB" mini-cc -c huge.c
absent huge.o

echo 'struct huge { char c[1L << 62]; }; void f(struct huge, struct huge, struct huge, struct huge);' >huge.h
echo 'void g(struct huge *p) { f(*p, *p, *p, *p); }' >caller.c
echo 'long g(struct huge a, long double b) { return b; }' >callee.c
for side in caller callee; do
    refuses "$side.c:1:.*arguments take 1 GiB" mini-cc -include huge.h -c $side.c
done
