# Overflow tests on mixed types, __builtin_setjmp and the time stamp work as with gcc -m32.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
gcc -m32 "$HERE/data/builtins.c" -o theirs
for options in -O0 -O2 -masm=intel; do
    mini-cc -m32 "$options" "$HERE/data/builtins.c" -o ours
    same_output ./ours --versus ./theirs
done
