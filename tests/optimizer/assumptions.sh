# What callers may not learn from a callee or an address, and what they may not inherit.
cat >opaque.c <<'END'
__attribute__((noipa)) static int seven(void) { return 7; }
static int late(void) { return 8; }
static int late(void) __attribute__((noipa));
static int later(int x) { return x + 1; }
static int later(int x) __attribute__((noinline));
int user(int x) { seven(); late(); return later(x) + 1; }
END
mini-cc -O2 -S opaque.c
has opaque.s "call.*seven" "call.*late$" "call.*later"

cat >flat.c <<'END'
void sink(int);
#define TEN(x) x x x x x x x x x x
void large(int x) { TEN(TEN(sink(x);)) }
__attribute__((flatten)) int flat(int x) { large(x); return 0; }
END
mini-cc -O2 -S flat.c
lacks flat.s "call.*large"

cat >guard.c <<'END'
void fill(char *);
static inline __attribute__((always_inline)) void helper(int size) { char text[SIZE]; fill(text); }
ATTRIBUTE void user(int size) { helper(size); }
END
for size in 32 size; do
    mini-cc -O2 -fstack-protector-strong -DSIZE=$size -DATTRIBUTE= -S guard.c
    has guard.s "__stack_chk_fail"
    mini-cc -O2 -fstack-protector-strong -DSIZE=$size -DATTRIBUTE="__attribute__((no_stack_protector))" -S guard.c
    lacks guard.s "__stack_chk_fail"
done

cat >wrap.c <<'END'
extern char top[16];
static inline int is_zero(unsigned long x) { return x == 0; }
static inline int is_below(unsigned long x, unsigned long y) { return x < y; }
int main(void) {
    unsigned long address = (unsigned long)top;
    return !is_zero(address + 4096) + 2 * !is_below(address + 8192, address + 16) +
           4 * !((unsigned long)top + 4096 == 0) + 8 * !((unsigned long)top + 8192 < (unsigned long)top) +
           16 * !!((unsigned long)top + 4096);
}
END
for level in -O0 -O2; do
    mini-cc "$level" -fPIC -no-pie -Wa,-mrelax-relocations=no -Wl,--defsym=top=-4096 wrap.c
    ./a.out
done
