# Random code on vectors gives gcc's results, for each instruction set. Where this machine lacks
# one, the code must still compile and assemble.
# shellcheck source=tests/vectors/processors.bash
source "$HERE/processors.bash"

python3 "$HERE/data/random_vectors.py" "${SEED:-1}" 80 >random.c
gcc -w random.c -o theirs
for processor in -msse2 -mssse3 -msse4.2 -mavx -mavx2 -mavx512f -march=x86-64-v4 -march=icelake-server; do
    for level in -O0 -O2; do
        mini-cc -w "$level" "$processor" -ffp-contract=off random.c -o ours
        if can_run "$processor"; then same_output ./ours --versus ./theirs; fi
    done
done

# Both syntaxes say the same.
mini-cc -w -O2 -march=icelake-server -c random.c -o att.o
mini-cc -w -O2 -march=icelake-server -masm=intel -c random.c -o intel.o
cmp att.o intel.o
