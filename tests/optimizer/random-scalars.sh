# Random integer code, with carries, bit tests and too few registers, computes the same at each level.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-scalars.sh
levels=(-O2 -Os)
grep -qw bmi2 /proc/cpuinfo && grep -qw movbe /proc/cpuinfo && levels+=("-O2 -mbmi -mbmi2 -mmovbe")
for seed in ${SEEDS:-1 2 3 4 5 6}; do
    python3 "$HERE/data/random_scalars.py" "$seed" >scalars.c
    mini-cc -w -O0 scalars.c -o reference
    ./reference >expected
    has expected "^f11 "
    for level in "${levels[@]}"; do
        # shellcheck disable=SC2086
        mini-cc -w $level -fverify scalars.c -o program
        ./program | diff expected - || fail "seed $seed differs at $level"
    done
done
