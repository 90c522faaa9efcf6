# The decimal floating types on i386, where they travel on the stack and come back as integers do.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
gnu() { gcc -m32 -idirafter /usr/include/x86_64-linux-gnu -w "$@"; }
data=$HERE/../language/data

for level in -O0 -O2; do
    mini-cc -m32 -w -std=gnu23 "$level" "$data/decimal.c" -o cases
    ./cases
done

gnu -c "$data/decimal_calls.c" -o caller.o
gnu -c -DCALLEE "$data/decimal_calls.c" -o callee.o
mini-cc -m32 -O2 "$data/decimal_calls.c" callee.o -o our-caller
mini-cc -m32 -O2 -DCALLEE "$data/decimal_calls.c" caller.o -o our-callee
./our-caller
./our-callee

gnu -c "$HERE/../runtime/data/decimal.c"
gnu decimal.o -o theirs
mini-cc -m32 decimal.o -o ours
same_output ./ours 2 200 --versus ./theirs 2 200
