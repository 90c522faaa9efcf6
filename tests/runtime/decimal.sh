# Decimal arithmetic and conversions give libgcc's bits in every rounding mode, whichever compiler
# calls whichever library. Set SEED and COUNT for other cases.
operands=("${SEED:-1}" "${COUNT:-500}")
gcc -w -c "$HERE/data/decimal.c" -o theirs.o
mini-cc -w -O2 -c "$HERE/data/decimal.c" -o ours.o
gcc theirs.o -o reference
mini-cc theirs.o -o our-library
gcc ours.o -o our-code
same_output ./our-library "${operands[@]}" --versus ./reference "${operands[@]}"
same_output ./our-code "${operands[@]}" --versus ./reference "${operands[@]}"
