# `until` leaves every kind of loop, and lines have their columns.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cat >loops.c <<'END'
static int more(int i) { return i < 50; }
int main(void) {
    int sum = 0, i = 0;
    for (int k = 0; more(k) && k < 99; k++) {
        sum += k; // COUNTED
    }
    while (i < 50)
        sum += i++; // GUARDED
    do {
        sum += --i; // REPEATED
    } while (i);
    return sum != 3675;
}
END
mini-cc -g loops.c -o loops
for mark in COUNTED GUARDED REPEATED; do
    commands+=("tbreak $(line_of loops.c "// $mark")" continue until until 'p sum')
done
debug loops starti "${commands[@]}"
has out '^.1 = 1225$' '^.2 = 2450$' '^.3 = 3675$'
mini-cc -g -Og loops.c -o loops
debug loops starti "${commands[@]:0:5}"
has out '^.1 = 1225$'

# A column is the user's, whatever macros and comments came before it.
cat >columns.c <<'END'
#define LONG_NAME 1
#define LEAVE return
int f(int a) {
    a = LONG_NAME; /* note */ if (a) LEAVE 2; return a;
}
END
mini-cc -g -S columns.c
has columns.s '\.loc 1 3 5$' '\.loc 1 4 35$' '\.loc 1 4 38$' '\.loc 1 4 47( |$)'
mini-cc -g -c columns.c
has <(readelf --debug-dump=rawline columns.o) 'Set column to 47'
mini-cc -g -gno-column-info -S columns.c
lacks columns.s '\.loc 1 [0-9]+ [1-9]'

# A block's extern hides a local variable, and only in that block.
cat >hide.c <<'END'
int level = 1;
int main(void) {
    int level = 2;
    {
        extern int level;
        level += 10; // INNER
    }
    return level - 2; // OUTER
}
END
mini-cc -g hide.c -o hide
debug hide "break $(line_of hide.c INNER)" "break $(line_of hide.c OUTER)" run 'p level' continue 'p level'
has out '^.1 = 1$' '^.2 = 2$'
