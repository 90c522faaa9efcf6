# At -O2 floor, ceil, trunc and rint need no library, and give its answers in every rounding mode.
cat >round.c <<'END'
#include <math.h>
void all(double x, double *out) {
    out[0] = floor(x), out[1] = ceil(x), out[2] = trunc(x), out[3] = rint(x);
    out[4] = floorf(x), out[5] = ceilf(x), out[6] = truncf(x), out[7] = rintf(x);
}
END
cat >main.c <<'END'
#include <fenv.h>
#include <math.h>
#include <stdio.h>
void all(double x, double *out);
int main(void) {
    static const double numbers[] = {0, 0.3, 0.5, 1, 1.5, 2.5, 8388607.5, 0x1p52 - 0.5, 0x1p52, 1e300, INFINITY, NAN};
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 12 * 4 * 2; i++) {
        double out[8];
        fesetround(modes[i / 12 % 4]);
        all(i < 48 ? numbers[i % 12] : -numbers[i % 12], out);
        for (int j = 0; j < 8; j++)
            printf("%a\n", out[j]);
    }
}
END
gcc -fno-builtin main.c round.c -lm -o reference
for set in sse2 sse4.1; do
    mini-cc -O2 -m$set -S round.c
    lacks round.s call
    mini-cc main.c round.s -lm -o program
    same_output ./program --versus ./reference
done
has round.s roundsd roundss
