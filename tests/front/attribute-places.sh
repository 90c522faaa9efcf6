# Where an attribute stands decides what it applies to, as it does for gcc.
cat >places.c <<'END'
int puts(const char *);
static void first(int *unused) { puts("first"); }
static void second(int *unused) { puts("second"); }
int (__attribute__((aligned(16))) *to_aligned), *__attribute__((aligned(16))) aligned;
int (__attribute__((aligned(32), unused)) *to_row)[8], (__attribute__((aligned(16))) plain);
_Static_assert(__alignof__(to_aligned) == 8 && _Alignof(__typeof__(*to_aligned)) == 16, "");
_Static_assert(__alignof__(aligned) == 16 && _Alignof(__typeof__(*aligned)) == 4, "");
_Static_assert(_Alignof(__typeof__(*to_row)) == 32 && __alignof__(plain) == 16, "");
int main(void) {
    { int a __attribute__((cleanup(first), cleanup(second))); }
    { int a __attribute__((cleanup(second))) __attribute__((cleanup(first))); }
    { __attribute__((cleanup(first))) __attribute__((cleanup(second))) int a; }
}
END
gcc places.c -o expected
mini-cc places.c -o actual
same_output ./actual --versus ./expected
