# Random branches, switches and loops compute the same with and without optimisation.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-branches.sh
for seed in ${SEEDS:-1 2}; do
    python3 "$HERE/data/random_branches.py" "$seed" >branches.c
    mini-cc -w -O0 branches.c -o reference
    ./reference >expected
    has expected "^function0 "
    for level in -Os -O2 "-O3 -g"; do
        # shellcheck disable=SC2086
        mini-cc -w $level -fverify branches.c -o program
        ./program | diff expected - || fail "seed $seed differs at $level"
    done
done
