# What lowering cannot compile is refused by name, and leaves no output.
refused() {
    echo "$2" >bad.c
    refuses "^bad.c:1:[0-9]+: error: .*$1" mini-cc -c bad.c
    absent bad.o
}
refused "global register" 'register long r asm("r15"); long f(void) { return r; }'
refused "does not define" 'int a(void) __attribute__((alias("missing")));'
refused "alias of itself" 'int a(void) __attribute__((alias("b"))); int b(void) __attribute__((alias("a")));'
refused "constraint \"r\"" 'struct s { char c[24]; }; void f(struct s v) { asm("" : : "r"(v)); }'
refused "va_arg_pack" 'int g(int, ...); int f(int a, ...) { return g(a, __builtin_va_arg_pack()); }'
refused "attribute error: never" 'void g(void) __attribute__((error("never"))); void f(void) { g(); }'
