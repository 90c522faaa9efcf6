# A link error names the source file and line at every level, with or without -g, and an object only
# if the user made it.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

mkdir 'my code'
cat >'my code/main.c' <<'END'
int missing(void);
extern int absent;
int *table[] = {
    &absent,
};
static int helper(void) {
    return missing();
}
int main(void) { return helper(); }
END
for flags in -O0 -O2 -g; do
    refuses "^my code/main.c:7: error: undefined reference to 'missing'" mini-cc "$flags" my*/main.c
    has stderr "^my code/main.c:4: error: undefined reference to 'absent'"
    lacks stderr "$TMPDIR" 'main\.o'
done

mini-cc -c -ffile-prefix-map='my code=src' my*/main.c
refuses "^src/main.c:7: error: .* in function 'helper' of main.o" mini-cc main.o
lacks main.o 'my code'

printf '\t.globl main\nmain:\tnop\n\tcall missing\n' | tee plain.s >macro.S
refuses "^plain.s:3: error: undefined reference to 'missing'" mini-cc plain.s
refuses "^macro.S:3: error: undefined reference to 'missing'" mini-cc macro.S
lacks stderr "$TMPDIR"
