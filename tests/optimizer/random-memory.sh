# Random loads and stores through pointers that overlap give the same with and without optimisation.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-memory.sh
for seed in ${SEEDS:-1 2 3}; do
    python3 "$HERE/data/random_memory.py" "$seed" >memory.c
    mini-cc -w -O0 memory.c -lm -o reference
    ./reference >expected
    has expected "^kernel0 "
    for level in -O2 -Os; do
        mini-cc -w "$level" -fverify memory.c -lm -o program
        ./program | diff expected - || fail "seed $seed differs at $level"
    done
done
