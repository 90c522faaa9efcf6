# Complex products and quotients agree with libgcc's, infinities and NaNs included.
gcc -fno-builtin -c "$HERE/data/complex.c"
gcc complex.o -lm -o theirs
mini-cc complex.o -lm -o ours
./theirs >expected
./ours >actual
has actual '^_Float128 z / w'
diff expected actual | head -n 20
