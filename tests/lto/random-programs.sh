# Random programs of several files, each with its own options, do the same with and without -flto.
# For a longer run: SEEDS="$(seq 500)" tests/run-case build tests/lto/random-programs.sh
for seed in ${SEEDS:-1 2 3 4 5 6}; do
    python3 "$HERE/data/random_files.py" "$seed" >plan
    for form in plain lto; do
        objects=() members=()
        while read -r name place options; do
            [[ $form == lto ]] || options=-O0
            # shellcheck disable=SC2086
            mini-cc -w $options -c "$name.c"
            if [[ $place == member ]]; then members+=("$name.o"); else objects+=("$name.o"); fi
        done <plan
        rm -f library.a
        mini-ar rc library.a "${members[@]}"
        mini-cc -flto "${objects[@]}" library.a -o $form
    done
    ./plain >expected
    has expected '^[0-9a-f]+ [0-9a-f]+$'
    ./lto | diff expected - || fail "seed $seed differs"
done
