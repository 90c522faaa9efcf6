# -fopt-info says what was inlined, and why the rest was not.
cat >t.c <<'END'
int elsewhere(int);
static int twice(int x) { return x + x; }
__attribute__((noinline)) int barred(int x) { return x - 1; }
int large(int x) { return elsewhere(elsewhere(elsewhere(elsewhere(elsewhere(elsewhere(x + 1)))))) + 1; }
int user(int x, int (*pointer)(int)) {
    x = twice(x);
    x = barred(x);
    x = large(x);
    return pointer(x);
}
END
mini-cc -O2 -S t.c -o plain.s
mini-cc -O2 -S -fopt-info t.c 2>said
cmp plain.s t.s
has said "^t.c:6:[0-9]*: optimized: 'twice' is inlined into 'user': its body is no larger than the call$"
lacks said missed

mini-cc -O2 -S -fopt-info-inline-missed t.c 2>missed
has missed "^t.c:7:[0-9]*: missed: 'barred' is not inlined into 'user': an attribute" \
    "^t.c:8:.*'large' .* too large .it adds about [0-9]+ instructions, and the limit here is [0-9]+.$" \
    "^t.c:9:.*through a pointer" "^t.c:4:.*'elsewhere' .*not at hand"
lacks missed optimized
[ "$(grep -c barred missed)" = 1 ]

mini-cc -O2 -S -fopt-info-vec-all t.c 2>other
lacks other inlined

# A file is added to, and each kind may have its own.
mini-cc -O2 -S -fopt-info-optimized=log -fopt-info-missed=why t.c 2>quiet
mini-cc -O2 -S -fopt-info=log t.c 2>>quiet
[ ! -s quiet ]
[ "$(grep -c twice log)" = 2 ]
has why barred
refuses "-fopt-info has no 'fast'" mini-cc -O2 -S -fopt-info-fast t.c
refuses "-fopt-informal is not supported" mini-cc -O2 -S -fopt-informal t.c
refuses "cannot write no/where" mini-cc -O2 -S -fopt-info=no/where t.c
