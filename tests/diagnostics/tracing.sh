# The warnings that follow values are the same at every level, and a plain -Werror spares those
# that gcc might not give.
for name in memory bounds; do
    source=$HERE/data/warnings/traced-$name.c
    mini-cc -Wall -Wextra -fsyntax-only "$source" 2>plain
    mini-cc -O2 -Wall -Wextra -fsyntax-only "$source" 2>optimized
    cmp plain optimized
done

cat >maybe.c <<'END'
int next(void);
int prize(int won) {
    int sum;
    if (won)
        sum = next();
    return sum;
}
END
mini-cc -Wall -Werror -c maybe.c 2>stderr
has stderr "maybe.c:6:12: warning: 'sum' may be used uninitialized"
has stderr "maybe.c:4:9: note: one of the paths from this test does not set it"
if mini-cc -Wmaybe-uninitialized -Werror -c maybe.c 2>stderr; then
    fail "a warning that is named must obey -Werror"
fi
has stderr 'Werror=maybe-uninitialized'
mini-cc -Wall -Wno-uninitialized -c maybe.c 2>stderr
test ! -s stderr

# What gcc is sure to see obeys it.
printf '#include <stdlib.h>\nint f(int *p) { free(p); return *p; }\n' >freed.c
if mini-cc -Wall -Werror -c freed.c 2>stderr; then
    fail "a plain use after free must obey -Werror"
fi
has stderr 'Werror=use-after-free' 'freed.c:2:17: note: freed here'

# Some are on by default.
printf '#include <string.h>\nchar who[4];\nvoid f(void) { strcpy(who, "everybody"); }\n' >copy.c
mini-cc -c copy.c 2>stderr
has stderr "writes 10 bytes into 'who', which has room for 4"

# The walk gives up on what is too deep, and forgets what is too much.
python3 - >large.c <<'END'
print("int deep(int a) { int x; " + "while (a--) " * 400 + "x = 1; return x; }")
print("int long_sum(int a) { return a" + " + a" * 20000 + "; }")
print("int wide(int a) {" + "".join(f"int v{i}[2], w{i}; v{i}[0] = w{i} = a; if (a > {i}) a += v{i}[0] + w{i};"
                                    for i in range(500)) + "return a; }")
END
mini-cc -Wall -Wextra -Wno-misleading-indentation -fsyntax-only large.c 2>stderr
test ! -s stderr
