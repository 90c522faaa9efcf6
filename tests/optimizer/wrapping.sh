# Signed overflow is assumed away, except under -fwrapv.
cat >main.c <<'END'
__attribute__((noinline)) int grows(int x) { return x + 1 > x; }
int main(void) { return grows(__INT_MAX__); }
END
mini-cc -O2 main.c
exits 1 ./a.out
mini-cc -O2 -fwrapv main.c
exits 0 ./a.out
