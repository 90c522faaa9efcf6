# Our SSE and SSE2 intrinsics compute what gcc's do.
gcc -w "$HERE/data/intrinsics.c" -o reference
./reference >expected
for options in "-O0 -masm=intel" -O2; do
    # shellcheck disable=SC2086
    mini-cc -Wall -Werror $options "$HERE/data/intrinsics.c" -o program
    ./program | diff expected -
done
