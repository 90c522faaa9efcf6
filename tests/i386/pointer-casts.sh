# As in gcc, a pointer that is cast to a wider integer has its sign extended.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
cat >casts.c <<'END'
int printf(const char *, ...);
char *volatile high = (char *)0x80000000;
unsigned long long folded = (unsigned long long)(char *)0x80000000;
int main(void) {
    printf("%llx %llx %llx %llx\n", folded, (long long)high, (unsigned long long)high,
           (unsigned long long)(unsigned long)high);
}
END
for level in -O0 -O2; do
    mini-cc -m32 -w "$level" casts.c
    equal "$(./a.out)" 'ffffffff80000000 ffffffff80000000 ffffffff80000000 80000000'
done
