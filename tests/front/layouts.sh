# Structs and unions are laid out as gcc lays them out, however they are packed.
python3 "$HERE/data/layouts.py" "${SEED:-1}" >t.c
gcc -w -Wno-packed-bitfield-compat t.c -o theirs
mini-cc -w t.c -o ours
same_output ./ours --versus ./theirs
