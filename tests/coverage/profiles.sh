# -pg gives gprof every call, and -finstrument-functions calls its hooks.
cat >calls.c <<'END'
__attribute__((noinline)) double leaf(int a, int b, int c, int d, int e, int f, double x) {
    return a + b + c + d + e + f + x;
}
__attribute__((noinline, no_instrument_function)) void unseen(void) { asm(""); }
int main(int count) {
    double sum = 0;
    for (int i = 0; i < 37; i++)
        sum += leaf(i, count, 2, 3, 4, 5, 0.5), unseen();
    return sum != 666 + 37 * 15.5;
}
END
for flags in -pg '-p -O2' '-pg -O2 -mfentry' '-pg -O2 -static' '-pg -no-pie -fno-pic'; do
    rm -f gmon.out
    # shellcheck disable=SC2086
    mini-cc $flags calls.c -o calls
    ./calls
    gprof -b calls >profile
    has profile ' 37/37 +main '
    lacks profile ' 37 .* unseen'
done

echo 'static inline int helper(int n) { return n + 1; }' >helper.h
cat >hooks.c <<'END'
#include "helper.h"
#include <stdio.h>
struct pair { double a; long b; };
static struct pair make(int n) { if (n) return (struct pair){1.5, helper(n)}; return (struct pair){0}; }
static long double quiet_one(void) { return 2; }
int main(void) { struct pair p = make(1); return p.a + p.b + quiet_one() != 5.5; }
__attribute__((no_instrument_function)) static void say(char sign, void *f, void *site) {
    printf("%c%c", site ? sign : '?', f == main ? 'm' : f == make ? 'p' : f == helper ? 'h' : 'q');
}
__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *f, void *s) { say('+', f, s); }
__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *f, void *s) { say('-', f, s); }
END
for level in -O0 -O2; do
    mini-cc $level -finstrument-functions hooks.c
    equal "$(./a.out)" +m+p+h-h-p+q-q-m
done
mini-cc -finstrument-functions -finstrument-functions-exclude-file-list=/usr,per.h \
    -finstrument-functions-exclude-function-list=quiet hooks.c
equal "$(./a.out)" +m+p-p-m
