# Random loops and rows of statements compute the same with vectors as with no optimisation.
# For a longer run: SEEDS="$(seq 1000)" tests/run-case build tests/optimizer/random-lanes.sh
levels=(x86-64)
grep -qw sse4_2 /proc/cpuinfo && levels+=(x86-64-v2)
grep -qw avx2 /proc/cpuinfo && levels+=(x86-64-v3)
grep -qw avx512vl /proc/cpuinfo && levels+=(x86-64-v4)
flags=(-w -fno-strict-aliasing -ffp-contract=off)

# usage: agrees IGNORED OPTIONS...; the file lists kernels whose results do not count.
agrees() {
    mini-cc "${flags[@]}" -O$((2 + seed % 2)) "${@:2}" -fverify -fopt-info-vec \
        -fvect-cost-model=unlimited lanes.c -o program 2>remarks
    has remarks "the loop is vectorised"
    ./program >found
    diff <(grep -vwFf "$1" expected) <(grep -vwFf "$1" found) || fail "seed $seed differs with ${*:2}"
}

: >none
for seed in ${SEEDS:-1 2}; do
    python3 "$HERE/data/random_lanes.py" "$seed" >lanes.c
    mini-cc "${flags[@]}" -O0 -fwrapv lanes.c -o reference
    ./reference >expected
    has expected "^kernel0 "
    for level in "${levels[@]}"; do
        agrees none -fwrapv -march="$level"
    done
    mini-cc "${flags[@]}" -O0 -fsanitize=signed-integer-overflow,shift-base lanes.c -o checked
    ./checked 2>&1 >found | grep -o '^kernel[0-9]*:' | tr -d : | sort -u >overflowing
    [ "$(wc -l <overflowing)" -lt "$(wc -l <expected)" ]
    agrees overflowing -march="${levels[seed % ${#levels[@]}]}"
done
