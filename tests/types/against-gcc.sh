# For every pair of the types in kinds.txt, the linker warns exactly if gcc finds them incompatible
# for more than `const` and `restrict`.
awk '{ printf "typedef __typeof__(%s) *T%d;\n", $0, NR }' "$HERE/data/kinds.txt" >list
count=$(wc -l <list)
cat - list >types.h <<'END'
enum colour { RED }; enum size { BIG }; enum signed_enum { MINUS = -1 };
struct point { int x, y; }; struct opaque; union number { int i; float f; };
END

# each FORMAT: one line for each type, with its number in place of every N.
each() {
    seq "$count" | sed "s/.*/${1//N/\&}/"
}

{
    echo '#include "types.h"'
    echo '#include <stdio.h>'
    printf '%s\n' '#define SHOW(count) printf("%d\n", count);'
    echo "#define ROW(T) SHOW($(each '!__builtin_types_compatible_p(T, TN) +' | tr -d '\n') 0)"
    echo "int main(void) { $(each 'ROW(TN)') }"
} >oracle.c
gcc -Dconst= -Drestrict= oracle.c -o oracle
./oracle >expected

each 'TN vN;' | mini-cc -include types.h -c -x c - -o definitions.o
each 'extern T vN; void *useN = \&vN;' >uses.c
for ((row = 1; row <= count; row++)); do
    mini-cc -include types.h -DT="T$row" -shared -nostdlib uses.c definitions.o 2>stderr
    awk '/warning: mismatched/ { n++ } /more mismatched types/ { n += $3 } END { print n + 0 }' stderr
done >actual
diff expected actual
