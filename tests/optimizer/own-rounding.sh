# floor, ceil, trunc and rint, defined as their own builtins, agree with the C library's in every
# rounding mode.
cat >own.c <<'END'
#define OWN(type, name)                                                                            \
    type name(type) __asm__("own_" #name);                                                         \
    type name(type x) { return __builtin_##name(x); }
#define ALL(name) OWN(float, name##f) OWN(double, name) OWN(long double, name##l)
ALL(floor) ALL(ceil) ALL(trunc) ALL(rint)
END
cat >main.c <<'END'
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#define CHECK(type, name)                                                                          \
    {                                                                                              \
        type own_##name(type), got = own_##name(x), wanted = name(x);                              \
        if (isnan(wanted) ? !isnan(got) : got != wanted || !signbit(got) != !signbit(wanted))      \
            printf(#name "(%La) is %La\n", x, (long double)got);                                   \
    }
#define ALL(name) CHECK(float, name##f) CHECK(double, name) CHECK(long double, name##l)
static void check(long double x) { ALL(floor) ALL(ceil) ALL(trunc) ALL(rint) }
int main(void) {
    int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int mode = 0; mode < 4; mode++) {
        fesetround(modes[mode]);
        check(NAN);
        for (int sign = -1; sign <= 1; sign += 2) {
            check(sign * 0.0), check(sign * INFINITY), check(sign * 1e-40);
            for (int power = -2; power < 66; power++)
                for (int quarters = -6; quarters <= 6; quarters++)
                    check(sign * (ldexpl(1, power) + quarters / 4.0L));
        }
    }
    puts("done");
}
END
mini-cc -fno-builtin -c main.c
for flags in -O0 -Os -O2 "-O2 -ffast-math"; do
    # shellcheck disable=SC2086
    mini-cc $flags -c own.c
    mini-cc own.o main.o -lm
    equal "$(timeout 10 ./a.out)" "done"
done
