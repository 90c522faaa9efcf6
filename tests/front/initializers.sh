# Initialisers store what they store under gcc.
python3 "$HERE/data/initializers.py" "${SEED:-1}" >t.c
gcc -w -Wno-packed-bitfield-compat t.c -o theirs
mini-cc -w t.c -o ours
same_output ./ours --versus ./theirs
