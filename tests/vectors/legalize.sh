# Whatever takes the place of an operation that the processor lacks gives the same result. Both are
# found by folding: the operation itself, and what it was rewritten to.
python3 "$HERE/data/every_operation.py" "${SEED:-1}" >all.ir

results() {
    mini-cc1 -O2 "$2" -fpasses="$1"simplify,simplify,simplify,remove_dead_code all.ir |
        grep -E '^function|call'
}

results '' -msse2 >folded
lacks folded %
for processor in -mgeneral-regs-only -msse2 -msse4.2 -mavx -mavx2 -mavx512f; do
    same_output results legalize_vectors, "$processor" --versus cat folded
done
