# Random calls compute the same without a profile, with one, and with a misleading or spoilt one.
# For a longer run: SEEDS="$(seq 300)" tests/run-case build tests/optimizer/random-calls.sh
agrees() {
    mini-cc -w -O2 -fverify "$@" calls.c -o calls
    for mode in 1 2 3; do ./calls "$mode"; done | diff expected - || fail "seed $seed differs with '$*'"
}

for seed in ${SEEDS:-1 2 3 4}; do
    python3 "$HERE/data/random_calls.py" "$seed" >calls.c
    mini-cc -w -O0 calls.c -o reference
    for mode in 1 2 3; do ./reference "$mode"; done >expected
    has expected "^total "
    agrees
    agrees -O3
    mini-cc -w -O2 -fprofile-generate calls.c -o calls
    ./calls 1 >trained
    agrees -fprofile-use -fopt-info-all=remarks
    objcopy -O binary -j .text calls plain.bin
    agrees -fprofile-use -g
    objcopy -O binary -j .text calls debug.bin
    cmp plain.bin debug.bin
    python3 "$HERE/data/scramble_counts.py" calls.gcda "$seed"
    agrees -fprofile-use -fprofile-correction
done
has remarks "the call is hot" "calls through a pointer reach" "so it is tested for first" "body is written"
