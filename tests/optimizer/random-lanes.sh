# Random loops and rows of statements compute the same with vectors as with no optimisation.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-lanes.sh
levels=(x86-64)
grep -qw sse4_2 /proc/cpuinfo && levels+=(x86-64-v2)
grep -qw avx2 /proc/cpuinfo && levels+=(x86-64-v3)
grep -qw avx512vl /proc/cpuinfo && levels+=(x86-64-v4)
flags=(-w -fwrapv -fno-strict-aliasing -ffp-contract=off)
for seed in ${SEEDS:-1 2}; do
    python3 "$HERE/data/random_lanes.py" "$seed" >lanes.c
    mini-cc "${flags[@]}" -O0 lanes.c -o reference
    ./reference >expected
    has expected "^kernel0 "
    for level in "${levels[@]}"; do
        mini-cc "${flags[@]}" -O$((2 + seed % 2)) -march="$level" -fverify -fopt-info-vec \
            -fvect-cost-model=unlimited lanes.c -o program 2>remarks
        has remarks "the loop is vectorised"
        ./program | diff expected - || fail "seed $seed differs on $level"
    done
done
