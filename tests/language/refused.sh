# What lowering cannot compile is refused by name, and leaves no output.
refused() {
    echo "$2" >bad.c
    refuses "^bad.c:1:[0-9]+: error: .*$1" mini-cc -c bad.c
    absent bad.o
}
refused "two or more functions" 'float g(float); float f(void) { return __builtin_tgmath(g, 1); }'
refused "no form of this" 'float g(float); double h(double); float f(void) { return __builtin_tgmath(g, h, 1.0L); }'
refused "no form of this" 'float g(float); double h(double); float f(void) { return __builtin_tgmath(g, h, "1"); }'
refused "does not define" 'int a(void) __attribute__((alias("missing")));'
refused "alias of itself" 'int a(void) __attribute__((alias("b"))); int b(void) __attribute__((alias("a")));'
refused "form NAME@VERSION" '__attribute__((symver("f@V1; .byte 0"))) void f(void) {}'
refused "more than 1024 frames" 'void *f(void) { return __builtin_frame_address(1025); }'
refused "constraint \"r\"" 'struct s { char c[24]; }; void f(struct s v) { asm("" : : "r"(v)); }'
refused "va_arg_pack" 'int g(int, ...); int f(int a, ...) { return g(a, __builtin_va_arg_pack()); }'
ms='__attribute__((ms_abi))'
refused "both 'ms_abi' and 'sysv_abi'" "$ms __attribute__((sysv_abi)) void f(void);"
refused "both 'ms_abi' and 'sysv_abi'" "__attribute__((sysv_abi)) $ms void f(void);"
refused "conflicting types" "$ms void f(void); void f(void) {}"
refused "'va_start' for all others" "$ms void f(int n, ...) { __builtin_va_list l; __builtin_va_start(l, n); }"
refused "'va_start' for all others" 'void f(int n, ...) { __builtin_ms_va_list l; __builtin_ms_va_start(l, n); }'
refused "must be a '__builtin_ms_va_list'" "$ms void f(int n, ...) { char *l; __builtin_ms_va_start(l, n); }"
echo "$ms int g(int, ...); static inline int f(int a, ...) { return g(a, __builtin_va_arg_pack()); }
int h(void) { return f(1, 2); }" >pack.c
refuses "another calling convention" mini-cc -O2 -c pack.c
refused "attribute error: never" 'void g(void) __attribute__((error("never"))); void f(void) { g(); }'
refused "setting the stack pointer" 'register char *sp asm("rsp"); void f(void) { sp -= 8; }'
refused "vector of one '__int128'" 'struct s { __int128 v __attribute__((vector_size(16))); }; void f(struct s v) {}'
refused "parameters are separated by ','" 'void f(int n; int m);'
refused "expected '\)'" 'void f(int n, ...; int n);'
refused "a raw string must have the form" 'char *s = R"a";'
refused "constant" 'double sqrt(double), log(double), bad[] = {sqrt(-1), log(0)};'
refused "feature 'warp'" 'int f(void) { return __builtin_cpu_supports("warp"); }'
echo 'struct s { int a; }; struct s { int a; };' >twice.c
refuses "redefinition of" mini-cc -std=c17 -c twice.c
printf '#if 0b1\n#endif\n' >binary.c
refuses "binary constants" mini-cc -std=c17 -pedantic-errors -E binary.c -o binary.i
refused "already holds read-only data" '__attribute__((section("s"))) const int a = 1; __attribute__((section("s"))) int b = 2;'
refused "after its definition" 'void f(void) {} void f(void) __attribute__((section("s")));'
refused "after its definition" 'int x = 1; extern int x __attribute__((aligned(64)));'
refused "mode 'HI' does not suit" 'int __attribute__((mode(HI))) a[4];'
printf '#if 1LL\n#endif\nstruct s { int a[1]; } g(void); int f(void) { return g().a[0]; }\n' >old.c
mini-cc -std=c89 -pedantic -c old.c 2>warnings
has warnings "'long long' was added" 'not an lvalue'
refused "after its definition" 'int f(void) { return 1; } int f(void) asm("h");'
refused "must be a constant" 'const union { long l; struct { int k; struct s { int a; } s; } q; } u = {1L << 32}; struct s x = u.q.s;'
