# gdb finds the variable that a name means, and the length of an array in each inlined copy.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cat >main.c <<'END'
int level = 1;
static inline __attribute__((always_inline)) int measure(int count, char (*rows)[count]) {
    short row[count + 1];
    return sizeof row + sizeof *rows;
}
int main(void) {
    int level = 2;
    {
        extern int level;
        level += 10;
    }
    int first = measure(3, 0);
    return first + measure(5, 0) + level;
}
END
mini-cc -g -Wall -Werror main.c
debug a.out 'break 10' 'break 4' run 'print level' \
    continue 'print sizeof row' 'print sizeof *rows' continue 'print sizeof row' 'print sizeof *rows'
has out '^.1 = 1$' '^.2 = 8$' '^.3 = 3$' '^.4 = 12$' '^.5 = 5$'
