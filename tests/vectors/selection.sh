# The instructions that vector code is given.
types='typedef int v4 __attribute__((vector_size(16))), v8 __attribute__((vector_size(32)));
       typedef int v16 __attribute__((vector_size(64)));
       typedef float f8 __attribute__((vector_size(32)));
       typedef short s8 __attribute__((vector_size(16)));
       typedef unsigned char b16 __attribute__((vector_size(16)));
       typedef unsigned long q2 __attribute__((vector_size(16)));
       void other(void), takes(f8);'

# gives OPTIONS SOURCE MNEMONICS: those of the whole function, less its copies between registers.
gives() {
    local options
    read -ra options <<<"$1"
    mini-cc -O2 "${options[@]}" -S -x c - -o out.s <<<"$types $2"
    equal "$(grep -Ev 'movaps.%.*, %' out.s | grep -Po '^\t\K[a-z]\w*' | xargs)" "$3"
}

maximum='v4 f(v4 a, v4 b) { v4 m = a > b; return (m & a) | (~m & b); }'
gives -msse2 "$maximum" 'pcmpgtd pand pandn por ret'
gives -msse4.1 "$maximum" 'pmaxsd ret'
gives -mssse3 'v4 f(v4 a) { v4 m = a < 0; return (m & -a) | (~m & a); }' 'pabsd ret'
gives -msse2 'q2 f(q2 a, q2 b) { return (a & 0xffffffff) * (b >> 32); }' 'psrlq pmuludq ret'
gives -msse2 's8 f(s8 a) { return a / 7; }' 'psraw pmulhw psraw psubw ret'
gives -mssse3 'q2 f(q2 a) { return a << 24 | a >> 40; }' 'pshufb ret'
gives -mavx512vl 'q2 f(q2 a) { return a << 1 | a >> 63; }' 'vprolq ret'

# Shuffles are known by what they do to the bytes.
shuffle() { echo "b16 f(b16 a, b16 b) { return __builtin_shuffle(a, b, (b16){$1}); }"; }
gives -msse2 "$(shuffle 4,5,6,7,0,1,2,3,12,13,14,15,8,9,10,11)" 'pshufd ret'
gives -msse2 "$(shuffle 0,1,16,17,2,3,18,19,4,5,20,21,6,7,22,23)" 'punpcklwd ret'
gives -mssse3 "$(shuffle 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18)" 'palignr ret'
gives -mssse3 "$(shuffle 3,2,1,0,7,6,5,4,11,10,9,8,15,14,13,12)" 'pshufb ret'
gives -mavx2 'v8 f(v8 a) { return __builtin_shuffle(a, (v8){6,7,4,5,2,3,0,1}); }' 'vpermq ret'
gives -mavx2 'v8 f(v4 a, v4 b) { return __builtin_shufflevector(a, b, 0,1,2,3,4,5,6,7); }' 'vinsertf128 ret'

# Lanes stay in registers, and operands come straight from memory.
gives -msse2 'v4 f(int a) { return (v4){a}; }' 'movd ret'
gives -msse4.1 'v4 f(v4 a, int x) { a[2] = x; return a; }' 'pinsrd ret'
gives -mavx 'f8 f(float *p) { return (f8){*p, *p, *p, *p, *p, *p, *p, *p}; }' 'vbroadcastss ret'
gives -mavx2 'v8 f(s8 *p) { return __builtin_convertvector(*p, v8); }' 'vpmovsxwd ret'
gives -mavx2 'v8 f(v8 a, v8 *p) { return *p + a; }' 'vpaddd ret'
gives -mavx 'double f(double a, double b) { return (b - a) / a; }' 'vsubsd vdivsd ret'
gives -mavx512f 'v16 f(v16 a, v16 b) { return a * b ^ a; }' 'vpmulld vpxorq ret'
gives -mavx 'v8 f(v8 a) { return a + a; }' 'vpaddd vextractf128 vpaddd vinsertf128 ret'

# The upper halves are cleared for other code, unless they carry something to it.
gives -mavx 'void f(f8 *p) { *p += 1; }' 'vmovups vaddps vmovups vzeroupper ret'
gives -mavx 'void f(f8 *p) { *p += 1; other(); }' 'vmovups vaddps vmovups vzeroupper jmp'
gives -mavx 'void f(f8 *p) { takes(*p); }' 'vmovups jmp'

# The frame is aligned for a spill, and only then.
mini-cc -O2 -mavx -S -x c - -o out.s <<<"$types f8 f(f8 a) { other(); return a; }"
has out.s 'andq.\$-32, %rsp' 'vmovaps.%ymm0, \(%rsp\)'

# SHA's instructions have no form that takes memory at any alignment.
gives '-mavx -msha -include immintrin.h' \
    '__m128i f(__m128i a, void *p) { return _mm_sha256msg1_epu32(a, _mm_loadu_si128(p)); }' \
    'vmovups sha256msg1 ret'
gives -mavx512f 'void f(void) { __asm__("" ::: "xmm16", "zmm31", "ymm3"); }' ret
