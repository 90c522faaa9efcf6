# Scalar code uses the instructions that the options allow.

# gives OPTIONS SOURCE MNEMONICS: those of the whole function, less its plain moves.
gives() {
    local options
    read -ra options <<<"$1"
    mini-cc -O2 "${options[@]}" -S -x c - -o out.s <<<"$2"
    mini-cc -c out.s
    equal "$(grep -Po '^\t\K[a-z]\w*' out.s | grep -Ev '^(v?mov(l|q|[au]ps|sd)|ret)$' | xargs)" "$3"
}
# computes OPTIONS EXPRESSION MNEMONICS
computes() {
    gives "$1" "long f(unsigned long x, unsigned long y, long *p) { return $2; }" "$3"
}

computes -mpopcnt '__builtin_popcountl(x)' 'popcntq movslq'
computes -mlzcnt '(unsigned)__builtin_clzl(x)' lzcntq
computes -mbmi '(unsigned)__builtin_ctzl(x)' tzcntq
computes -mbmi 'x & ~y' andnq
computes -mbmi 'x & (x - 1)' blsrq
computes -mbmi 'x ^ (x - 1)' blsmskq
computes -mbmi '-x & x' blsiq
computes -mbmi2 'x << y' shlxq
computes -mbmi2 'x >> y' shrxq
computes -mbmi2 '*p >> y' sarxq
computes -mbmi2 'x << 3 | x >> 61' rorxq
computes -mbmi2 'x & ((1UL << y) - 1)' 'andl bzhiq'
computes -mbmi2 '(unsigned __int128)x * y >> 64' mulxq
computes -mmovbe '__builtin_bswap64(*p)' movbeq
computes -mmovbe '*p = __builtin_bswap64(x), y' movbeq

sum='double f(double a, double b, double c) { return a * b + c; }'
gives -mfma "$sum" vfmadd132sd
gives '-mfma -ffp-contract=off' "$sum" 'vmulsd vaddsd'
gives '-mfma -std=c17' "$sum" 'vmulsd vaddsd'
gives '-mfma -std=c17 -ffp-contract=fast' "$sum" vfmadd132sd
gives -mfma $'#pragma STDC FP_CONTRACT OFF\n'"$sum" 'vmulsd vaddsd'
gives -mfma 'float f(float a, float b, float *c) { return a * b - *c; }' vfmsub213ss
gives '-mfma -std=c17' 'double f(double a) { return __builtin_fma(a, a, 2); }' vfmadd132sd
gives '-mfma -mno-vzeroupper' 'typedef float v __attribute__((vector_size(32)));
    void f(v a, v b, v c, v *p) { *p = a - b * c; }' vfnmadd132ps

cat >exchange.c <<'END'
int main(void) {
    static __int128 value = (__int128)1 << 64;
    if (__sync_val_compare_and_swap(&value, 0, 5) >> 64 != 1)
        return 1;
    return !__sync_bool_compare_and_swap(&value, (__int128)1 << 64, -7) || value != -7;
}
END
for option in -O0 -O2 -masm=intel; do
    mini-cc -mcx16 "$option" -S exchange.c
    grep -q cmpxchg16b exchange.s
    mini-cc exchange.s -o exchange
    ./exchange
done
