# With -g3 gdb knows each macro, where it is in force.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
printf '#define SEATS 31\n#define TWICE(x) ((x) + (x))\n#define EMPTY\n' >seats.h
cat >main.c <<'END'
#include <errno.h>
#include "seats.h"
#define STAGE 1
static int early(void) { return STAGE; }
#undef STAGE
#define STAGE 2
int main(void) {
    return early() - 1;
}
END
check() {
    debug ./a.out 'break main' 'break early' run 'p TWICE(SEATS)' 'p STAGE' 'p GIVEN + EINVAL' \
        'info macro SEATS' 'macro expand TWICE(EMPTY 3)' 'p __STDC_HOSTED__' continue 'p STAGE'
    has out '^.1 = 62$' '^.2 = 2$' '^.3 = 29$' '^.4 = 1$' '^.5 = 1$' '^Defined at .*seats.h:1$' \
        'included at .*main.c:2$' '^expands to: \(\( ?3\) \+ \( ?3\)\)$'
}
for flags in -g3 '-ggdb3 -g -gdwarf-4' '-g3 -gsplit-dwarf'; do
    # shellcheck disable=SC2086
    mini-cc $flags -DGIVEN=7 main.c
    check
done

# They travel in the preprocessed text, whoever made it.
for preprocessor in mini-cc gcc; do
    "$preprocessor" -g3 -DGIVEN=7 -E main.c -o main.i
    mini-cc -g3 main.i
    check
done
readelf --debug-dump=macro a.out >dump 2>complaints
equal "$(cat complaints)" ""
has dump 'lineno : 5 macro : STAGE$'

mini-cc -g3 -g2 -S main.c
lacks main.s debug_macro

# pop_macro changes a macro too.
cat >popped.c <<'END'
#define STAGE 1
#pragma push_macro("STAGE")
#pragma push_macro("BRIEF")
#undef STAGE
#define STAGE 2
#define BRIEF 3
int main(void) {
    int sum = STAGE + BRIEF; _Pragma("pop_macro(\"BRIEF\")") sum++;
#pragma pop_macro("STAGE")
    return sum - __LINE__;
}
END
mini-cc -g3 popped.c
debug ./a.out 'break 8' 'break 10' run 'p STAGE' continue 'p STAGE' 'info macro BRIEF'
has out '^.1 = 2$' '^.2 = 1$' 'BRIEF. has no definition'
