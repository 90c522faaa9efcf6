# gdb follows the source, and sees each variable in its own scope.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cp "$HERE/data/walk.c" .
mini-cc -g walk.c -o walk
debug walk "break $(line_of walk.c INNER) if i == 2" "break $(line_of walk.c OUTER)" run 'p sum' \
    backtrace continue 'p sum' 'p squares' 'p calls' 'p pair' next next finish next step
has out '^.1 = 4$' '^.2 = 0$' '^.3 = \{0, 1, 4\}$' '^.4 = 41$' 'first = 1, second = 2, third = 3' \
    '^#0 +total \(count=3, pair=\.\.\.\)' "^#1 .* main \(\) at walk.c:$(line_of walk.c CALL)$" \
    '// END$' 'Value returned is .* = 7$' '^one_line \(value=7\)'

debug walk 'break total' run next next next next next next
equal "$(grep -c '// LOOP' out)" 2

# On entry to a function, the lengths in its parameters' types are already known.
echo 'int last(int n, int rows[][n]) { return rows[0][n - 1]; }
int main(void) { return last(3, (int[][3]){{7, 8, 0}}); }' >rows.c
mini-cc -g rows.c -o rows
debug rows 'break last' run 'p *rows'
has out '= \{7, 8, 0\}$'

# A breakpoint at a label is hit both by a goto and by falling into it.
cat >labels.c <<'END'
int main(void) {
    int turns = 0;
again:
    if (++turns < 3)
        goto again;
    goto out;
out:
    return 0;
}
END
mini-cc -g labels.c -o labels
debug labels 'break main:again' 'break main:out' run 'p turns' continue 'p turns' 'delete 1' \
    continue 'p turns'
has out '^.1 = 0$' '^.2 = 1$' '^.3 = 3$' '^Breakpoint 2, main \(\) at labels.c:8$'

# A condition of several lines is stepped through from the top down.
cat >chain.c <<'END'
int same(int value) { return value; }
int main(void) {
    if (same(0) == 0
        && same(1)
        && !(same(0)
             || same(0)
             || same(0))
        && same(1))
        return 0;
    return 1;
}
END
mini-cc -g chain.c -o chain
debug chain 'break 3' run next next next next next next
equal "$(grep -oP '^\d+(?=\t)' out | xargs)" '3 4 5 6 7 8 9'
