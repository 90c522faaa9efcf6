# With a profile, -flto calls by name, and inlines, what another file is seen to call through a pointer.
cat >apply.c <<'EOF2'
long apply(long (*step)(long), long turns) {
    long sum = 0;
    for (long i = 0; i < turns; i++)
        sum += step(i);
    return sum;
}
EOF2
cat >main.c <<'EOF2'
#include <stdio.h>
long apply(long (*step)(long), long turns);
static long square(long x) { return x * x; }
static long negate(long x) { return -x; }
long (*volatile steps[])(long) = {square, negate};
int main(int argc, char **argv) { printf("%ld\n", apply(steps[argc > 1], 10000) + apply(steps[0], 3)); }
EOF2
mini-cc -O2 -flto -fprofile-generate apply.c main.c -o program
equal "$(./program)" 333283335005
mini-cc -O2 -flto -fprofile-use -Werror -fopt-info apply.c main.c -o program 2>remarks
has remarks "^apply.c:4:.* reach 'square'"
equal "$(./program)" 333283335005
equal "$(./program other)" -49994995
