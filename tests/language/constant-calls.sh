# A mathematical function of constants is a constant, rounded correctly, as gcc's are.
python3 - "${SEED:-1}" >t.c <<'END'
import random, sys
random.seed(int(sys.argv[1]))
def near(limit): return random.uniform(-limit, limit) / random.choice([1, 1, 100, 1e9])
def positive(): return random.uniform(0, 10) ** random.choice([1, 1, 20])
arguments = {
    "sin cos tan atan cbrt ceil floor round trunc": lambda: [near(1000)],
    "exp exp2 expm1 sinh cosh tanh": lambda: [near(60)],
    "asin acos log1p": lambda: [near(1)],
    "log log2 log10 sqrt": lambda: [positive()],
    "atan2 hypot fmin fmax fmod": lambda: [near(1000), near(1000)],
    "pow": lambda: [random.uniform(0.1, 10), random.choice([near(20), random.randint(-9, 9)])],
    "ldexp": lambda: [near(10), random.randint(-50, 50)],
}
calls = [f"__builtin_{name}{suffix}({', '.join(map(repr, make()))})"
         for names, make in arguments.items() for name in names.split()
         for suffix in ["", "f", "l"] for _ in range(4)]
calls += ["__builtin_" + call for call in """acos(-1) acos(1) sin(3.141592653589793) sin(-0.0) log(1)
    log10(1000) log2(8) pow(2,10) pow(-2,3) pow(10,22) cbrt(-27) exp(0) cos(0) ceil(-0.5) round(2.5)
    round(0.49999999999999994) fmod(-6,3) fmod(1e300,7) atan2(1,0) atan2(0,-1) hypot(3,4)
    hypotl(1.234567e-2480L,0) hypotl(3e-2479L,4e-2479L) hypotl(1e4000L,1e-4000L)""".split()]
print("int printf(const char *, ...);\nlong double all[] = {", ",\n".join(calls), "};")
print('int main(void) { for (int i = 0; i < sizeof all / sizeof *all; i++) printf("%d %La\\n", i, all[i]); }')
END
gcc t.c -o theirs
mini-cc t.c -o ours
same_output ./ours --versus ./theirs

# So such a call needs no library; but one that must set errno is still made.
printf '#include <math.h>\nint main(void) { return pow(sqrt(4.0), 3) != 8; }\n' >alone.c
mini-cc alone.c -o alone
./alone
printf '#include <math.h>\ndouble f(void) { return log(-1) + exp(1000) + pow(10, -400); }\n' >errors.c
mini-cc -O2 -S errors.c
has errors.s 'call.log' 'call.exp' '(call|jmp).pow'

# Text that is not all one number gives a NaN no payload.
cat >payloads.c <<'END'
static const union { double d; unsigned char low; } nans[] = {
    {__builtin_nan("0x12")}, {__builtin_nan("abc")}, {__builtin_nan("12z")}, {__builtin_nan("09")}};
int main(void) { return nans[0].low != 18 || nans[1].low || nans[2].low || nans[3].low; }
END
mini-cc payloads.c
./a.out
