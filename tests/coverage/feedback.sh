# -fprofile-generate and -fprofile-use: the files, the warnings, and what a profile changes.
cat >t.c <<'END'
#include <stdio.h>
#include <stdlib.h>
static int usual(int x) { return x * 3; }
static int rare(int x) { return x * 5; }
int (*steps[])(int) = {usual, rare};
int idle(int x) { return x / 7; }
int medium(int x) {
    for (int i = 0; i < x % 3; i++)
        x = rand() % 2 * rand() % 3 * rand() % 4 * rand() % 5 * rand() % 6 / 8 + i;
    return x;
}
int main(int argc, char **argv) {
    long sum = 0;
    for (int i = 0; i < 1000; i++) {
        sum += steps[i % 10 == 0](i);
        sum += medium(i);
        if (argc > 5)
            sum += medium(idle(i));
    }
    printf("%ld\n", sum);
}
END
mini-cc t.c -o reference
mini-cc -O2 -fprofile-generate t.c -o t
same_output ./t --versus ./reference
./t >second
mini-cc -O2 -Werror -fprofile-use -fopt-info-all t.c -o t 2>said
same_output ./t --versus ./reference
has said "t.c:15:.* 90% of these calls through a pointer reach 'usual'" "t.c:15:.*'usual' is inlined" \
    "t.c:16:.*'medium' is inlined into 'main': the call is hot" "t.c:18:.*'medium' is not inlined" \
    "'idle' never ran"
mini-cc -O2 -fprofile-use -fdump-ir -S t.c 2>ir
has ir "calls 2000," "counts 0 2000"
has t.s "\.text\.hot" "\.text\.unlikely" idiv
mini-cc -O2 -fprofile-use -fprofile-partial-training -S t.c
lacks t.s "\.text\.unlikely"

# Other places for the file.
mini-cc -O2 -fprofile-generate=counts t.c -o elsewhere
./elsewhere >out
absent elsewhere-t.gcda
mini-cc -O2 -Werror -fprofile-use=counts t.c -o elsewhere
mini-cc -O2 -Werror -fprofile-use -fprofile-dir=counts t.c -o elsewhere
mini-cc -O2 -Werror -fprofile-use=t.gcda t.c -o elsewhere
mini-cc -O2 -Werror -fprofile-use -fno-profile-use t.c -o elsewhere

# The counts of --coverage serve too, but know nothing of pointers.
mini-cc --coverage t.c -o covered
./covered >out
mini-cc -O2 -Werror -fbranch-probabilities -fopt-info t.c -o covered 2>said
has said "the call is hot"
lacks said "through a pointer"

# mini-gcov reads what training leaves.
mini-cc -O2 -fprofile-generate -ftest-coverage t.c -o both
./both >out
mini-gcov -t both-t.gcda >listing
has listing "900: +3:"

# Counting keeps no function that the optimiser would have removed.
cat >dead.c <<'END'
void missing(void);
static void unused(void) { missing(); }
static void (*const table[])(void) = {unused};
int main(void) { return 0; }
END
for options in -O1 "-O2 -flto"; do
    # shellcheck disable=SC2086
    mini-cc -w $options -fprofile-generate dead.c -o dead
    ./dead
done

# A missing profile.
mini-cc -O2 -fprofile-use t.c -o untrained 2>said
has said "warning: there is no profile .*/untrained-t.gcda.*-Wmissing-profile"
mini-cc -O2 t.c -o plain
cmp plain untrained
mini-cc -O2 -Werror -Wno-missing-profile -fprofile-use t.c -o untrained
refuses "no profile" mini-cc -O2 -Werror=missing-profile -fprofile-use t.c -o untrained

# A stale one still serves the functions that have only moved.
{
    echo 'int added(void) { return 1; }'
    sed 's|return x / 7;|return x ? 7 / x : rand();|' t.c
} >changed.c
mini-cc -O2 -fprofile-use=t.gcda -fopt-info changed.c -o changed 2>said
has said "changed.c:1:5: warning: .* no counts for 'added'.*-Wmissing-profile" \
    "changed.c:7:5: warning: 'idle' has changed .*-Wcoverage-mismatch" "reach 'usual'"
same_output ./changed --versus ./reference

# A damaged one.
for size in 0 10 30 100 $(($(wc -c <t.gcda) - 4)); do
    head -c "$size" t.gcda >cut.gcda
    mini-cc -O2 -fprofile-use=cut.gcda t.c -o cut 2>said
    has said "cut.gcda is damaged.*-Wcoverage-mismatch"
    cmp plain cut
done
python3 "$ROOT/tests/optimizer/data/scramble_counts.py" t.gcda 1
mini-cc -O2 -fprofile-use t.c -o t 2>said
has said "do not add up" "-fprofile-correction"
mini-cc -O2 -Werror -fprofile-use -fprofile-correction t.c -o t
same_output ./t --versus ./reference
