# Each program in data/programs prints, at every level, what gcc's unoptimised build of it prints.
for source in "$HERE"/data/programs/*.c; do
    gcc -w "$source" -lm -o reference
    ./reference >expected
    for level in -Og -O1 -Os -O2; do
        mini-cc -w "$level" "$source" -lm -o program
        ./program | diff expected - || fail "$(basename "$source") differs at $level"
    done
done

# The vectoriser's corners are also tried where vectors are wider, and where they would not pay.
gcc -w "$HERE/data/programs/lanes.c" -lm -o reference
./reference >expected
for feature in sse2 avx avx2 avx512f; do
    grep -qw "$feature" /proc/cpuinfo || continue
    mini-cc -O3 "-m$feature" -fvect-cost-model=unlimited "$HERE/data/programs/lanes.c" -lm -o program
    ./program | diff expected - || fail "lanes.c differs with $feature"
done
