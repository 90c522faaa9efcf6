# The files are gcc 12's: each gcov reads both compilers', and each runtime serves both.
# shellcheck source=tests/coverage/data/helpers.bash
source "$HERE/data/helpers.bash"
has_gcc_12 || skip "gcc is not version 12"
mkdir src
cp "$HERE/data/flow.c" src
echo 'static inline int twice(int x) { return x ? x * 2 : -1; }' >src/twice.h
printf '%s\n' '#include "../src/twice.h"' '#define F(n) int n(int x) { return twice(x); }' 'F(p) F(q)' >src/more.c

everything_from() {
    rm -f ./*.gcov ./*.gz
    "$@"
    for file in *.gcov *.gz; do
        [[ ! -e $file ]] || { echo "$file" && zcat -f "$file"; }
    done
}
for compiler in gcc mini-cc; do
    $compiler --coverage src/flow.c src/more.c -o both
    ./both >printed
    for flags in -b -abcuf -n -lp -x '-r -s src' -tH -jb -jpt; do
        for files in both-more.gcda 'both-flow.o both-more.o'; do
            # shellcheck disable=SC2086
            same_output everything_from mini-gcov $flags $files --versus everything_from gcov $flags $files
        done
    done
    gcov -bct both-flow.o | sed 's/ blocks executed.*//' >"$compiler.listing"
done
diff gcc.listing mini-cc.listing

for pair in 'gcc mini-cc' 'mini-cc gcc'; do
    ${pair% *} --coverage -c src/flow.c
    ${pair#* } --coverage flow.o -o mixed
    ./mixed >printed
    ./mixed >printed
    equal "$(count_of 'int main' flow.o)" 2
done
