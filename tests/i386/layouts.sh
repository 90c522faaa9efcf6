# Structs and unions are laid out as gcc -m32 lays them out, however they are packed.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/../ld/data/common.sh"
needs_i386
python3 "$HERE/../front/data/layouts.py" "${SEED:-1}" i386 >t.c
gcc -m32 -w -Wno-packed-bitfield-compat t.c -o theirs
mini-cc -m32 -w t.c -o ours
same_output ./ours --versus ./theirs
