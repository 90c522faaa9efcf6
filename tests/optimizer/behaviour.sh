# Each program in data/programs prints, at every level, what gcc's unoptimised build of it prints.
for source in "$HERE"/data/programs/*.c; do
    gcc -w "$source" -lm -o reference
    ./reference >expected
    for level in -Og -O1 -Os -O2; do
        mini-cc -w "$level" "$source" -lm -o program
        ./program | diff expected - || fail "$(basename "$source") differs at $level"
    done
done
