# Integer, binary128 and conversion routines give libgcc's bits and exceptions in every rounding mode.
gcc -O1 -w -fno-builtin -c "$HERE/data/arithmetic.c"
gcc arithmetic.o -lm -o theirs
mini-cc arithmetic.o -lm -o ours
./theirs 4000 >expected
./ours 4000 >actual
has actual __divtf3 __fixunsxfti
diff expected actual | head -n 20
