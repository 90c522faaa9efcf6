# RISC-V's assembly at -O0 reads like a textbook's. Run with UPDATE=1 to rewrite the golden file
# after a deliberate change, and read the difference.
mini-cc --target=riscv64-linux-gnu -S -fno-pic -fno-ident \
    -fno-check-types "$HERE/data/text.c" -o actual.s
if [[ ${UPDATE-} ]]; then cp actual.s "$HERE/data/text.s"; fi
diff -u "$HERE/data/text.s" actual.s

# A _BitInt of two words starts in an even register, as an __int128 does.
echo 'void g(int, ...); void f(void) { g(1, (_BitInt(65))5); }' >pair.c
mini-cc --target=riscv64-linux-gnu -std=c23 -O1 -S pair.c
has pair.s 'li\s+a2,5'
