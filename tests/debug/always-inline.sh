# At -O0, gdb shows an inlined call as a frame, with its variables, and finds the lines around it.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cat >main.c <<'END'
static inline __attribute__((always_inline)) int scale(int value, int factor) {
    int product = value * factor;
    return product;
}
int ticks;
static inline __attribute__((always_inline)) void tick(void) {
    ticks++;
}
int main(void) {
    int unused, start = 6;
    tick();
    int result = scale(start, 7);
    start++;
done:
    return result - 42;
}
END
mini-cc -g main.c
debug a.out "break 11" "break scale" "break main:done" run "print ticks" continue next \
    "print product" backtrace up "print start" "print &unused" continue "print start + result"
has out "Breakpoint 1, main .* at main.c:11" '^.1 = 0$' "scale \(value=6, factor=7\) at main.c:2" \
    '^.2 = 42$' "^#1 .*main .* at main.c:12" '^.3 = 6$' '^.4 = \(int \*\)' '^.5 = 49$'
