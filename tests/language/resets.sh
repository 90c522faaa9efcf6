# The attributes noinit and persistent choose the sections that a board's start-up code leaves alone.
cat >kept.c <<'END'
__attribute__((noinit)) int boots, log_of[100];
__attribute__((persistent)) int setting = 3, zero = 0;
__attribute__((noinit)) int given = 1;
__attribute__((persistent)) int bare;
__attribute__((noinit, section("own"))) int placed;
int main(void) {
    static __attribute__((noinit)) int inner;
    return (inner = ++boots + setting + zero + given) != 5;
}
END
mini-cc -fcommon -c kept.c 2>messages
has messages "'given' has an initializer" "'bare' has no initializer" "'placed' has another section"
mini-objdump -t kept.o >symbols
has symbols '\.noinit.* boots$' '\.noinit.* inner' '\.persistent.* setting$' '\.persistent.* zero$' \
    '\.data.* given$' ' own.* placed$'
mini-readelf -SW kept.o >sections
has sections '\.noinit +NOBITS .* WA' '\.persistent +PROGBITS .* WA'
mini-cc kept.o
./a.out
