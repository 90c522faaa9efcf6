# Each intrinsic up to AVX2 that this processor has computes what gcc's does, in SSE and VEX forms.
gcc -march=native -Q --help=target | awk '$2 == "[enabled]" { print $1 }' >present
mini-cc1 -fdump-intrinsics - </dev/null >list
gcc -O1 -c "$HERE/data/driver.c"

# compare PATTERN LEVEL...: with the options that the processor has and the pattern leaves.
compare() {
    mapfile -t options < <(grep -oE -- '-m\S+' list | sort -u | grep -Fxf present | grep -vE -- "$1")
    "$HERE/callers.py" "${options[@]}" <list >callers.c
    gcc -w -I"$HERE/data" "${options[@]}" driver.o callers.c -o reference
    for level in "${@:2}"; do
        mini-cc "$level" -I"$HERE/data" "${options[@]}" driver.o callers.c -o program
        same_output ./program --versus ./reference
    done
    has ours.out '^_mm_add_ps_0 '
}
compare 'avx|fma|f16c|vaes|vpclmul' -O2
compare 'avx512' -O0 -O2
