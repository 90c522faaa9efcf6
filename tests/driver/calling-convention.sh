# Calls between our objects and gcc's agree on generated signatures, in both directions.
python3 "$HERE/signatures.py" --seed 1 --count 120
gcc -w -Wno-psabi -Wno-packed-bitfield-compat -c caller.c callee.c
for level in -O0 -O2; do
    mini-cc -w "$level" caller.c callee.o -o we-call
    equal "$(./we-call)" '120 calls agree'
    mini-cc -w "$level" caller.o callee.c -o they-call
    equal "$(./they-call)" '120 calls agree'
done
