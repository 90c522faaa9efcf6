# target_clones compiles a function for each processor, and the loader picks one.
# shellcheck source=tests/vectors/processors.bash
source "$HERE/processors.bash"

cat >clones.c <<'END'
#include <stdio.h>
#define CLONED __attribute__((target_clones("popcnt,avx2", "default", "arch=x86-64-v4", "arch=core2")))
int ones(unsigned long);
static int early(void) { return ones(7); }
CLONED int ones(unsigned long bits) { return __builtin_popcountl(bits); }

CLONED static inline int trace(int n, int grid[n][n]) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        switch (i) {
        case 0: continue;
        default: sum += grid[i][i];
        }
    return sum;
}

CLONED long factorial(long);
long factorial(n) long n; { return n ? n * factorial(n - 1) : 1; }

CLONED const char *count(void) {
    static int calls = 40, *where = &calls;
    int unused;
    printf("%d\n", ++*where);
    return __func__;
}

int run(void) {
    int grid[3][3] = {{1}, {0, 2}, {0, 0, 3}};
    const char *(*volatile pointer)(void) = count;
    count();
    printf("%d %d %ld %s\n", early(), trace(3, grid), factorial(5), pointer());
    return pointer != count;
}
END
echo 'int run(void); int main(void) { return run(); }' >main.c
expected=$'41\n42\n3 5 120 count'
for options in '-O0 -g' '-O2 -g' '-O2 -static -fstack-protector-all' '-no-pie --coverage' \
    '-O1 -fsanitize=address,undefined,memory'; do
    read -ra words <<<"$options"
    mini-cc "${words[@]}" clones.c main.c
    equal "$(./a.out)" "$expected"
done
mini-cc -O2 -fPIC -shared clones.c -o libclones.so
mini-cc main.c ./libclones.so
equal "$(./a.out)" "$expected"

# Each has its own instructions; they share their static variables and their warnings.
mini-cc -O2 -Wall -c clones.c 2>messages
equal "$(grep -c 'warning:' messages)" 1
mini-nm clones.o >symbols
has symbols ' i ones$' ' t ones.default$' ' t ones.avx2$' ' t ones.arch_x86_64_v4$'
equal "$(grep -c ' calls\.' symbols)" 1
mini-objdump --disassemble=ones.popcnt clones.o >code
has code 'popcnt +%'
mini-objdump --disassemble=ones.default clones.o >code
lacks code 'popcnt +%'

# The richest that can run is chosen, wherever it stands in the list.
cat >choice.c <<'END'
#define _GNU_SOURCE
#include <stdio.h>
__attribute__((noipa)) static void *here(void) { return __builtin_return_address(0); }
__attribute__((target_clones("avx2", "default", "sse3"))) void show(void) { printf("%p\n", here()); }
int main(void) { show(); }
END
mini-cc -no-pie choice.c
chosen=$(mini-addr2line -f -e a.out "$(./a.out)" | head -n 1)
if can_run -mavx2; then equal "$chosen" show.avx2; else equal "$chosen" show.sse3; fi

# A pragma after the definition waits its turn, and one inside acts alike on each clone.
cat >pragmas.c <<'END'
#define CLONED __attribute__((target_clones("sse3", "default")))
#pragma GCC push_options
CLONED int before(void) { return sizeof(struct { char c; int i; }); }
#pragma GCC target("popcnt")
#pragma pack(push, 2)
CLONED int within(void) {
    struct outer { char c; int i; };
#pragma message "once"
#pragma pack(pop)
#pragma pack(push, 1)
    return 10 * sizeof(struct outer) + sizeof(struct { char c; int i; });
}
#pragma GCC pop_options
#pragma pack(pop)
int main(void) { return before() != 8 || within() != 65 || sizeof(struct { char c; int i; }) != 8; }
END
mini-cc -Wall -Werror pragmas.c 2>messages
./a.out
equal "$(grep -c 'note:' messages)" 1

# In all else it is an ordinary function.
cat >ordinary.c <<'END'
#define CLONED __attribute__((target_clones("sse3", "default")))
int nowhere(void), puts(const char *);
static inline int seven(void) { return 7; }
CLONED static inline int unused(void) { static int n; return n += nowhere(); }
CLONED static inline int inner(void) { static int n; return n += seven(); }
CLONED static inline int outer(void) { return inner(); }
static inline int (*find(void))(void) { return outer; }
struct line { _Alignas(32) int n; };
CLONED int again(struct line line) { return line.n; }
int again(struct line);
CLONED int main(void) { puts(outer() == 7 && find()() == again((struct line){14}) ? "good" : "bad"); }
END
for level in -O0 -O2; do
    mini-cc "$level" -g -Wall -Werror -Wno-unused-function ordinary.c
    ./a.out >output
    has output good
    mini-nm a.out >symbols
    lacks symbols unused
done

refused() {
    echo "__attribute__((target_clones($2))) $3" >bad.c
    refuses "error: .*$1" mini-cc -c bad.c
}
refused 'needs "default"' '"avx", "avx2"' 'void f(void) {}'
refused "'warp' is not supported" '"warp", "avx", "default"' 'void f(void) {}'
refused 'pass a pointer' '"avx", "default"' 'void f(int __attribute__((vector_size(32))) v) {}'
refused 'pass a pointer' '"avx", "default"' \
    'void f(struct __attribute__((packed)) { int __attribute__((vector_size(32))) v[1]; } s) {}'
refused 'both normally and as an alias' '"avx", "default"' \
    'void f(void) {} void g(void) {} void f(void) __attribute__((alias("g")));'
refused 'addresses of labels' '"avx", "default"' 'void f(void) { static void *p = &&l; l: goto *p; }'
