# Calls between our objects and gcc's agree on generated signatures, in every convention of i386.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
python3 "$HERE/../driver/signatures.py" --i386 --seed "${SEED:-1}" --count 120
gcc -m32 -w -Wno-psabi -Wno-packed-bitfield-compat -O1 -c caller.c callee.c
for level in -O0 -O2; do
    mini-cc -m32 -w "$level" caller.c callee.o -o we-call
    equal "$(./we-call)" '120 calls agree'
    mini-cc -m32 -w "$level" caller.o callee.c -o they-call
    equal "$(./they-call)" '120 calls agree'
done
