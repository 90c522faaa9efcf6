# Vectors where they meet the rest of the language: odd sizes and lanes, unions, asm, alloca, setjmp,
# atomic and volatile objects, and functions with other instruction sets.
# shellcheck source=tests/vectors/processors.bash
source "$HERE/processors.bash"
can_run -mavx2 || skip "this processor has no AVX2"

gcc -w -Wno-psabi -O2 "$HERE/data/corners.c" -o theirs
for options in -O0 '-Og -mavx2' '-O2 -g' '-O2 -mavx2 -fstack-protector-all -fPIC'; do
    read -ra words <<<"$options"
    mini-cc -w "${words[@]}" "$HERE/data/corners.c" -o ours
    same_output ./ours --versus ./theirs
done
