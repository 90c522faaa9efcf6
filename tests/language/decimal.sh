# _Decimal32, _Decimal64 and _Decimal128: their values, how they are passed, and what is refused.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes decimal -std=gnu23
mini-cc -w -std=gnu23 -O2 -mfpmath=387 -fsanitize=address,undefined,float-cast-overflow "$HERE/data/decimal.c"
./a.out 2>messages
equal "$(cat messages)" ""

gcc -c "$HERE/data/decimal_calls.c" -o caller.o
gcc -c -DCALLEE "$HERE/data/decimal_calls.c" -o callee.o
for level in -O0 -O2; do
    mini-cc "$level" "$HERE/data/decimal_calls.c" callee.o -o our-caller
    mini-cc "$level" -DCALLEE "$HERE/data/decimal_calls.c" caller.o -o our-callee
    ./our-caller
    ./our-callee
done

echo '_Decimal64 price = 1.50dd;' >price.c
mini-cc -g -c price.c
readelf --debug-dump=info price.o >entries
has entries 'DW_AT_encoding.*decimal float' '_Decimal64'
echo 'extern double price; int main(void) { return price > 1; }' >main.c
mini-cc main.c price.o 2>messages || true
has messages _Decimal64

macros() { echo '#include <float.h>' | "$@" -dM -E - | grep -E '^#define (__)?DEC(_[IN]|32|64|128|IMAL_BID)' | tr -d ' ' | sort; }
for option in -std=c17 -std=c2x -D__STDC_WANT_DEC_FP__; do
    same_output macros mini-cc "$option" --versus macros gcc "$option"
done

for target in aarch64-linux-gnu riscv64-linux-gnu; do
    refuses "has no type '_Decimal64'" mini-cc --target="$target" -S price.c
    equal "$(grep -c 'error: .* has no type' stderr)" 2
    mini-cc --target="$target" -dM -E price.c >defined
    lacks defined __DEC32 __DECIMAL_BID
done
