# An inline function that only unreachable code calls is left out at every level, as gcc does it.
cat >system.h <<'END'
#pragma GCC system_header
static inline int from_header(void) { return shared() + 1; }
END
cat >main.c <<'END'
int nowhere(void);
static inline int shared(void) { return 2; }
static inline int deeper(void) { return nowhere(); }
static inline int dead(void) { return deeper() + shared(); }
static inline int aliased(void) { return 4; }
int alias(void) __attribute__((alias("aliased")));
static inline int pointed(void) { return 8; }
static inline void tidy(int *count) { *count = 0; }
static inline int late(void);
#include "system.h"
static inline int live(void) { return 0 ? dead() : from_header() + late(); }

int main(int argc, char **argv) {
    static int (*pointer)(void) = pointed;
    __attribute__((cleanup(tidy))) int sum = 0;
    if (0)
        sum = shared() + dead() + aliased() + pointed();
    if (!argv && 0)
        dead();
    return sum + live() + alias() + pointer() != 31 * argc;
    dead();
}
static inline int late(void) { return 16; }
END
for flags in -O0 '-O0 -g' -O2; do
    # shellcheck disable=SC2086 # the flags are several words
    mini-cc $flags main.c -o main
    ./main
done
