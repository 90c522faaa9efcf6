# A variable length makes the operand of sizeof or typeof run, so what it names must be compiled.
cat >t.c <<'END'
static int calls;
static inline int one(void) { return calls += 1; }
static inline void *nothing(void) { calls += 2; return 0; }
static inline int never(void) { extern int undefined; return undefined; }
int main(int count, char **words) {
    int rows[2][count];
    __typeof__(*(int (*)[count])nothing()) row;
    return calls != 2 || sizeof rows[one() - 3] != sizeof row || calls != 3 ||
           sizeof sizeof rows[never()] != 8;
}
END
mini-cc t.c
./a.out
