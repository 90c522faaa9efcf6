# Lines and branches are counted as the source has them, at every level and beside the checks.
cp "$HERE/data/flow.c" .
for flags in -O0 '-O0 -g -fsanitize=address,undefined' -Og '-O2 -g' '-Os -fprofile-update=atomic'; do
    # shellcheck disable=SC2086
    mini-cc --coverage $flags flow.c -o flow
    ./flow >printed
    mini-gcov -bc flow.c >summary
    diff "$HERE/data/flow.expected" flow.c.gcov
done
has summary "^File 'flow.c'" '^Lines executed:8[0-9.]+% of' "^Creating 'flow.c.gcov'"

# Runs add up, and compiling again starts afresh.
# shellcheck source=tests/coverage/data/helpers.bash
source "$HERE/data/helpers.bash"
./flow >printed
./flow >printed
equal "$(count_of 'int main' flow.c)" 3
mini-gcov -t flow.c >listing
has listing ':Runs:3$'
mini-cc --coverage flow.c -o flow
absent flow.gcda

cat >odd.c <<'END'
static int cleaned;
static void clean(int *p) { cleaned += *p; } // cleanup
__attribute__((no_profile_instrument_function)) static int hidden(int n) { return n; } // unseen
static int jump(int n) {
    static void *const places[] = {&&even, &&odd};
    __attribute__((cleanup(clean))) int one = 1;
    if (n == 4)
        goto odd;
again:
    goto *places[n & 1];
even:
    asm goto("jmp %l0" : : : : done);
odd:
    if (n++ < 4) // second label
        goto again;
done:
    return hidden(n); // last label
}
int main(void) {
    for (int i = 0; i < 5; i++)
        jump(i);
    return cleaned != 5;
}
END
for flags in -O0 '-O2 -fexceptions'; do
    # shellcheck disable=SC2086
    mini-cc --coverage $flags odd.c -o odd
    ./odd
    equal "$(count_of '\/\/' odd.c | xargs)" '5 - 3 5'
done

# A body that is only for inlining counts where it is inlined.
printf '%s\n' 'inline int once(int n) { return n - 1; }' 'int main(int n) { return once(n); }' >inline.c
mini-cc --coverage -O2 inline.c -o inline
./inline
equal "$(count_of 'inline int' inline.c)" 1
