# What -march, -mno-NAME and target(...) say about registers is honoured, or the code is refused.
cat >integers.c <<'END'
#include <stdarg.h>
struct block { long word[9]; };
TARGET void copy(struct block *to, const struct block *from) { *to = *from; }
TARGET void clear(struct block *to) { *to = (struct block){0}; }
TARGET long take(struct block), give(struct block *from);
TARGET long give(struct block *from) { return take(*from); }
TARGET void add(int *p, int n) { for (int i = 0; i < n; i++) p[i] += n; }
TARGET __attribute__((ms_abi)) void cross(int *p) { add(p, *p); take((struct block){0}); }
TARGET int first(int n, ...) {
    va_list list;
    va_start(list, n);
    return va_arg(list, int);
}
END
for level in -O0 -O2; do
    mini-cc $level -DTARGET= -S integers.c
    has integers.s xmm
    for name in general-regs-only no-sse no-sse2; do
        mini-cc $level -DTARGET="__attribute__((target(\"$name\")))" -S integers.c
        lacks integers.s xmm
        mini-cc $level -DTARGET= -m$name -S integers.c
        lacks integers.s xmm
    done
done

# compiles SOURCE OPTIONS..., and refused PATTERN SOURCE OPTIONS...
wide='typedef float eight __attribute__((vector_size(32)));
      typedef float sixteen __attribute__((vector_size(64)));'
compiles() { mini-cc -S -x c - -o out.s "${@:2}" <<<"$wide"$'\n'"$1"; }
refused() { refuses "$1" compiles "${@:2}"; }

half='double half(double x) { return x / 2; }'
refused 'needs the SSE registers' "$half" -mgeneral-regs-only
refused 'needs the SSE registers' $'#pragma GCC target("no-sse")\n'"$half"
refused 'needs the x87 registers' 'long double f(long double x) { return x + x; }' -mno-80387
compiles "__attribute__((target(\"sse2\"))) $half" -mno-sse
compiles "$half" -mno-sse -msse2
mini-cc -mgeneral-regs-only -dM -E -x c - </dev/null >macros
lacks macros __SSE

# With AVX, a wide vector is passed in a register.
echo_eight='eight echo(eight x) { return x; }'
in_memory() { compiles "$@" && lacks out.s '%[yz]mm0'; }
in_register() { compiles "$@" && has out.s '%[yz]mm0'; }
in_memory "$echo_eight"
in_memory "$echo_eight" -march=x86-64-v2 -mtune=haswell
in_memory "$echo_eight" -mno-avx -march=haswell
compiles "$echo_eight" -mtune=pantherlake -mno-avxifma -mno-apxf -fno-sanitize-trap=all
compiles '__attribute__((target("no-sha512,recip"), optimize("no-lifetime-dse"))) void f(void) {}' -Werror
in_memory "$echo_eight" -march=haswell -march=x86-64
in_register "$echo_eight" -march=haswell
in_register "__attribute__((target(\"avx2,fma\"))) $echo_eight"
in_register $'#pragma GCC target("arch=znver2")\n'"$echo_eight"
in_register 'struct s { eight v[1]; }; void f(struct s); void g(struct s *p) { f(*p); }' -march=haswell
in_register 'void g(eight (*f)(void), eight *p) { *p = f(); }' -march=haswell
in_register 'void f(); void g(eight *p) { f(*p); }' -march=haswell
in_register "static $echo_eight void *exported = echo;" -march=haswell
in_register 'void f(sixteen x) {}' -march=x86-64-v4
in_memory 'void f(sixteen x) {} struct s { eight a, b; } g(struct s x) { return x; }' -march=haswell
refused "'echo' takes or returns a vector in a register that" \
    "__attribute__((target(\"avx\"))) $echo_eight void g(eight *p) { *p = echo(*p); }"

refused "'avx3' is not supported in 'target'" '__attribute__((target("avx3"))) void f(void);'
refused "'abi=ms' is not supported in 'target'" '#pragma GCC target("abi=ms")'
