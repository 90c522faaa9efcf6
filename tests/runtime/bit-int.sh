# The runtime has the functions for _BitInt that newer versions of gcc call.
mini-cc -std=c23 "$HERE/data/bit-int-libgcc.c"
./a.out
