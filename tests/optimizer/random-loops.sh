# Random loops over overlapping arrays compute the same with and without optimisation.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-loops.sh
for seed in ${SEEDS:-1 2 3 4}; do
    python3 "$HERE/data/random_loops.py" "$seed" >loops.c
    mini-cc -w -O0 loops.c -o reference
    ./reference >expected
    has expected "^kernel0 "
    mini-cc -w -O2 -fverify loops.c -o program
    ./program | diff expected - || fail "seed $seed differs"
done
