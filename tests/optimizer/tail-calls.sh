# Calls in tail position take no stack, unless that is turned off.
cat >main.c <<'END'
int is_odd(long n);
__attribute__((noinline)) int is_even(long n) { return n ? is_odd(n - 1) : 1; }
__attribute__((noinline)) int is_odd(long n) { return n ? is_even(n - 1) : 0; }
__attribute__((noinline)) long sum(long n) { return n ? n + sum(n - 1) : 0; }
int main(void) { return !is_even(10000000) || sum(10000000) != 50000005000000; }
END
for level in -Os -O2; do
    mini-cc "$level" main.c
    (ulimit -s 256 && ./a.out)
done
mini-cc -O2 -fno-optimize-sibling-calls -S main.c
has main.s "call.*is_odd"
