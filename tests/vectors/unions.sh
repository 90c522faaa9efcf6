# A union of vectors of every lane, as portable SIMD libraries have, is passed as gcc passes it.
cat >both.c <<'END'
typedef __int128 Whole __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef union { Whole whole; OTHER; } Any;
Any twice(Any any);
#ifdef CALLEE
Any twice(Any any) { return (Any){any.whole + any.whole}; }
#else
int main(int count, char **words) {
    Any any = {{(__int128)3 << 64 | 5}};
    return twice(any).whole[0] != ((__int128)6 << 64 | 10) || __builtin_roundeven(count + 1.5) != 2;
}
#endif
END
for other in 'Floats f' 'double d[2]' 'long l[2]' 'struct { double d; long l; } s'; do
    mini-cc -O2 -DOTHER="$other" -DCALLEE -c both.c -o ours.o
    gcc -DOTHER="$other" -DCALLEE -c both.c -o theirs.o
    gcc -DOTHER="$other" both.c ours.o -lm -o first
    mini-cc -O2 -DOTHER="$other" both.c theirs.o -lm -o second
    ./first
    ./second
done
refuses "a vector of one '__int128'" mini-cc -DOTHER='long l' -c both.c
