# _Float16 gives gcc's results, and either compiler can call the other's functions.
# shellcheck source=tests/vectors/processors.bash
source "$HERE/processors.bash"

gcc -w -DCALLER -c "$HERE/data/half.c" -o caller.o
gcc -w -DCALLEES -c "$HERE/data/half.c" -o callees.o
gcc caller.o callees.o -o theirs
for options in '-O0 -g' '-O2 -g' '-O2 -march=x86-64-v3 -ffp-contract=off'; do
    read -ra words <<<"$options"
    mini-cc -w "${words[@]}" -DCALLER "$HERE/data/half.c" callees.o -o calls
    mini-cc -w "${words[@]}" -DCALLEES "$HERE/data/half.c" caller.o -o called
    if [[ $options != *march* ]] || can_run -march=x86-64-v3; then
        same_output ./calls --versus ./theirs
        same_output ./called --versus ./theirs
    fi
done

refuses "too large for '_Float16'" mini-cc -Werror -fsyntax-only -x c - <<<'_Float16 h = 65520.0f16;'
mini-cc -Werror -fsyntax-only -x c - <<<'_Float16 h = 65519.0f16;'
