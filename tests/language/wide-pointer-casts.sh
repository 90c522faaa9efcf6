# As in gcc, a pointer that is cast to __int128 has its sign extended, when folded and when run.
cat >casts.c <<'END'
char *volatile high = (char *)-16L;
__int128 folded = (__int128)(char *)-16L;
int main(void) { return folded != -16 || (__int128)high != -16; }
END
for level in -O0 -O2; do
    mini-cc -w "$level" casts.c
    ./a.out
done
