# Integer idioms become the instructions that were made for them, and values stay in registers.
cat >idioms.c <<'END'
typedef unsigned long word;
typedef unsigned __int128 wide;
word carry(word a, word b, word *c) { a += b; *c += a < b; return a; }
wide accumulate(wide sum, word a, word b) { return sum + (wide)a * b; }
wide difference(wide a, wide b) { return a - b; }
word divide(word a, word b, word *rest) { *rest = a % b; return a / b; }
int overflows(int a, int b, int *sum) { if (__builtin_add_overflow(a, b, sum)) __builtin_trap(); return 0; }
int has_bit(word set, int n, int a, int b) { return set >> n & 1 ? a : b; }
int magnitude(int x) { return x < 0 ? -x : x; }
int highest_bit(unsigned x) { return 31 - __builtin_clz(x); }
void less(void), more(void);
void order(int a, int b) { if (a < b) less(); else if (a > b) more(); }
END
mini-cc -O2 -S idioms.c
body() { sed -n "/^$1:/,/\.size/p" "$2" >body; }
once() { equal "$(grep -cE "$1" body)" 1; }
body carry idioms.s; once adcq; lacks body cmp set
body accumulate idioms.s; once mulq; once adcq; lacks body cmp set
body difference idioms.s; once sbbq; lacks body cmp set
body divide idioms.s; once divq; lacks body mul
body overflows idioms.s; once 'jn?o\s'; lacks body set
body has_bit idioms.s; once btq; lacks body shr
body magnitude idioms.s; once neg; lacks body test cmp
body highest_bit idioms.s; once bsr; lacks body xor sub
body order idioms.s; once cmpl

# A value can stay in a register that the callee is known to leave alone.
cat >callees.c <<'END'
__attribute__((noinline)) ATTRIBUTES long leaf(long x) { return x * x; }
long caller(long a, long b) { return leaf(a) + b; }
END
mini-cc -O2 -S -DATTRIBUTES= callees.c
lacks callees.s '%rbx'
for options in "-DATTRIBUTES= -fno-ipa-ra" "-DATTRIBUTES= -fPIC" '-DATTRIBUTES=__attribute__((weak))' \
    '-DATTRIBUTES=__attribute__((noipa))'; do
    # shellcheck disable=SC2086
    mini-cc -O2 -S $options callees.c
    has callees.s '%rbx'
done

# With more values than there are callee-saved registers, only the rare path goes through the stack.
cat >rare.c <<'END'
void rare(void);
long mix(const long *p, long a, long b, long c, long d, long e) {
    long f = 1, g = 2, h = 3;
    do {
        __asm__("# usual");
        a += *p, b ^= a, c += b, d ^= c, e += d, f ^= e, g += f, h ^= g;
        if (__builtin_expect(h == 7, 0))
            rare();
    } while (*++p);
    return a + b + c + d + e + f + g + h;
}
END
mini-cc -O2 -S rare.c
sed -n '/# usual/,/^\sj/p' rare.s >usual
has usual xorq
lacks usual '%rsp'
