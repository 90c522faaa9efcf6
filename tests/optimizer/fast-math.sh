# Each part of -ffast-math takes its own liberty, and no other does.
compiled() {
    echo "#include <complex.h>
#include <math.h>
$1" | mini-cc -O2 -fverify "${@:2}" -S -x c - -o out.s
}

# removes OPTIONS OPPOSITE PATTERN SOURCE
removes() {
    local options=$1 opposite=$2 pattern=$3 source=$4
    compiled "$source"
    has out.s "$pattern"
    compiled "$source" -ffast-math "$opposite"
    has out.s "$pattern"
    # shellcheck disable=SC2086
    compiled "$source" $options
    lacks out.s "$pattern"
    compiled "$source" -Ofast
    lacks out.s "$pattern"
}
regroup='-fassociative-math -fno-signed-zeros -fno-trapping-math'
removes -fno-signed-zeros -fsigned-zeros addsd 'double f(double x) { return x + 0; }'
removes -ffinite-math-only -fno-finite-math-only subsd 'double f(double x) { return x - x; }'
removes -ffinite-math-only -fno-finite-math-only comisd 'int f(double x) { return isnan(x) || isinf(x); }'
removes -freciprocal-math -fno-reciprocal-math divsd 'double f(double x) { return x / 3; }'
removes "$regroup" -fno-associative-math addsd 'double f(double x) { return x + 1 - 1; }'
removes "$regroup" -fsigned-zeros subsd 'double f(double x, double y) { return x + y - y; }'
removes -fno-math-errno -fmath-errno '(call|jmp).sqrt' 'double f(double x) { return sqrt(x); }'
removes -fno-math-errno -fmath-errno '(call|jmp).(pow|exp)' 'double f(double x) { exp(x); return pow(x, 2); }'
removes -Ofast -fno-finite-math-only '(call|jmp).fmax' 'float f(float x) { return fmaxf(x, 1); }'
removes -fno-trapping-math -ftrapping-math '\sj' 'double f(double x, double y) { return x < y ? x * y : y; }'
removes -fcx-limited-range -fno-cx-limited-range __muldc3 'double complex f(double complex z) { return z * z; }'

compiled 'void f(float *v, float n) { v[0] /= n, v[2] /= n, v[5] /= n; }' -ffast-math
[ "$(grep -c div out.s)" = 1 ] || fail "the reciprocal is not shared"
compiled 'double f(double x) { int e; frexp(x, &e); lgamma(x); return e; }' -Ofast
has out.s frexp
has out.s lgamma

# A function keeps its own arithmetic inside one that takes more liberties.
compiled 'static double exact(double x) { return x + 0; }
__attribute__((optimize("fast-math"))) double f(double x) { return exact(x); }'
has out.s addsd

mini-cc -Ofast -dM -E -x c /dev/null >macros
has macros '__FAST_MATH__ 1'
has macros '__FINITE_MATH_ONLY__ 1'
has macros '__GCC_IEC_559 0'
for options in '-fno-fast-math -Ofast' '-Ofast -O2' '-ffast-math -fno-fast-math'; do
    # shellcheck disable=SC2086
    mini-cc $options -dM -E -x c /dev/null >macros
    lacks macros '__FAST_MATH__'
    has macros '__FINITE_MATH_ONLY__ 0'
done

# Subnormal numbers vanish in a program that is linked with the option, but not through a library.
echo 'int main(void) { volatile double tiny = 1e-310; return tiny * 2 != 0; }' >main.c
mini-cc -c main.c
mini-cc -ffast-math main.o -o flushing
./flushing
mini-cc -ffast-math -shared -x c /dev/null -o library.so
mini-cc main.o -Wl,--no-as-needed ./library.so -o exact
! ./exact || fail "a library has changed the program's arithmetic"

# On small whole numbers, and divisors that are powers of two, every rule is exact.
for seed in ${SEEDS:-1 2}; do
    python3 "$HERE/data/random_algebra.py" "$seed" >algebra.c
    mini-cc -O0 algebra.c -lm -o reference
    mini-cc -Ofast -fverify algebra.c -lm -o program
    ./reference >expected
    has expected '^formula0 '
    ./program | diff expected - || fail "seed $seed differs"
done
