for seed in 1 2 3 4; do
    python3 "$HERE/data/pressure.py" $seed >pressure.c
    gcc pressure.c -o reference
    ./reference >expected
    for level in -O0 -Og -O2 -Os; do
        mini-cc $level pressure.c
        ./a.out | diff expected -
    done
done
