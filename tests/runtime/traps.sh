# Arithmetic in software raises the flags and takes the traps that the processor's does.
for level in -O0 -O2; do
    mini-cc "$level" -w "$HERE/data/traps.c" -lm
    ./a.out
done
