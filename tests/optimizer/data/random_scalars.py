"""Print a random program, for the seed that is given, that gives the scalar back end hard work:
carries, wide products, long sums, single bits, stepped pointers, and more values than registers,
across calls and branches. It has no undefined behaviour, and prints one line for each function."""

import random
import sys

random.seed(int(sys.argv[1]))
pick = random.choice

PRELUDE = r"""
#include <stdio.h>
typedef unsigned long u64;
typedef unsigned u32;
typedef unsigned __int128 u128;
static union { u64 q[512]; int d[1024]; short w[2048]; signed char b[4096]; unsigned char u[4096]; } m;
static u64 state = 1;
__attribute__((noinline)) static u64 next(void) {
    static const u64 edges[] = {0, 1, -1, -2, 1ul << 63, -1ul >> 1, 1ul << 31, -1u};
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 62 ? state ^ state >> 29 : edges[state >> 40 & 7];
}
__attribute__((noinline)) static u64 leaf(u64 a, u64 b) { return a * 3 ^ b >> 1; }
__attribute__((noinline)) static u64 caller(u64 a, u64 b) { return a & 1 ? leaf(b, a) + a : b; }
__attribute__((noinline)) u64 outside(u64 a, u64 b) { return (double)a > b ? a / (b | 1) : next(); }
"""

# Capitals are variables, K is a constant, M a small one and N a count of bits.
STATEMENTS = """
A += B; C += A < B;
A += B; C += D + (B > A);
{ u64 t = A + K; B += t < A; A = t; }
{ u32 t = (u32)A + (u32)B; C += t < (u32)B; A = t; }
{ u64 t = A - B; C = C - D - (A < B); A = t; }
{ u64 t = A + B; if (t < A) C ^= K; A = t; }
{ u64 t = A + B, c = t < B; m.q[C & 7] = t; D += c; C ^= c; }
{ u64 t = A + B; D = t < A ? C : K; A = t; }
A = A + (B < C) + D;
A = A - (B > C) - D;
A += B != 0; C -= (u32)D == 0;
A -= B != 0; C += (u32)D < 77;
{ u128 t = (u128)A * B + C + D; A = t; B = t >> 64; }
{ u128 t = (__int128)(long)A * (long)m.q[B & 7]; C = t; D ^= t >> 64; }
{ u128 t = ((u128)A << 64 | B) - ((u128)C << 64 | D); A = t; C += t >> 64; }
{ long t; if (__builtin_add_overflow((long)A, (long)B, &t)) C++; A = t; }
{ int t; C = __builtin_sub_overflow((int)A, (int)B, &t) ? C : D; A = t; }
{ long t; C += __builtin_mul_overflow((long)A, (long)B, &t); A = t; }
{ u64 t; C += __builtin_add_overflow(A, B, &t); A = t; }
A = (A << 7 | A >> 57) + B * C + m.q[3] + K + D;
A = (u32)(B * A) + (u32)K + (u32)C + (u32)m.d[5];
A ^= (B >> 3) * 5 ^ C ^ D ^ K;
A = (A * B | C | K) & D & (B + 1) & ~(1ul << N);
A |= 1ul << (B & 63); C &= ~(1ul << (D & 63));
A = (u32)A ^ 1u << (B & 31);
if (A >> (B & 63) & 1) C += K;
if ((u32)A & 1u << (B & 31)) C -= D;
A = B & 1ul << N ? C : A;
if (m.w[A & 63] & 1 << N % 20) B++;
if (m.u[A & 63] & 0x90) B++; else if (m.d[C & 63] & 0x3000) D--;
{ int t = m.d[A & 63]; B += t; C ^= (u32)(t * 3); }
{ int t = m.b[A & 63]; B += (long)(signed char)t; C ^= (u32)t; }
{ short t = m.w[A & 63]; B += t; m.w[C & 63] = t; }
A += m.u[(B & 63) + 1] | m.u[B & 63] << 8;
if ((long)A < (long)B) C += leaf(C, 1); else if ((long)A > (long)B) D ^= caller(D, 2);
A -= B; if ((long)A < 0) C = ~C;
A += (int)B % M == 0; C -= (u32)D % M != 0;
if ((long)A % M) B++; if (C % M == 0) D++;
{ long a = A >> 1, b = (int)B | 1; C += a / b; D ^= a % b; }
{ u32 a = A, b = B | 2; C += a % b; if (D & 1) D ^= a / b; }
A = A * M + (u32)B * M;
A = A * B - C * A; D = (D & A) ^ (A & B);
A = (A & B) | (C & ~B); D = ~D & ~A;
A = (A | B) & (C | A); D = (D & ~K) | K;
A += (short)B - (short)C < 1; D += (short)A + M > 100;
A += (long)(int)B - (int)C >= 1; D += (u32)A >> N % 32 == 0;
{ int *a = m.d + (A & 7), *b = m.d + (B & 7); C += (a - b > 1) + (a - b == -2); D += (a - b) * 8; }
{ int t = (int)A / 2; B += t < 0 ? -t : t; C += (int)D < 0; }
{ long t = (long)A / 2; B += t > 0 ? t : -t; }
{ int v = A, low = B, high = C; D += v < low ? low : v > high ? high : v; }
A += 63 - __builtin_clzl(B | 1); C += 32 - __builtin_clz(D | 1); B += __builtin_clz(A | 1) ^ 31;
{ unsigned short t = A; t = t << 8 | t >> 8; B += t; }
{ unsigned char *to = m.u + (A & 63); to[0] = B >> 8; to[1] = B; }
m.q[A & 7] >>= N; m.d[B & 7] = ~m.d[B & 7];
A += *p++;
*p++ = A; B += p[-2] + p[1];
{ unsigned char *old = p; p += 2; if (A & 4) B += old[1]; else old[0] = C; }
A = leaf(B, C);
A += caller(B, K);
A ^= outside(B, C);
if (__builtin_expect(A % 8 == 1, 0)) B = outside(C, D);
A += (u64)((float)B / 2);
if (A % 16 == 3) return B;
if (A % 16 == 5) return caller(B, C);
""".strip().splitlines()


def simple(names):
    words = dict(zip("ABCD", random.choices(names, k=4)))
    words["K"] = pick(["1ul", "128ul", "-1ul", "-128ul", "0x7fffffff", f"{random.getrandbits(64)}ul"])
    words["M"] = str(pick([2, 3, 6, 7, 8, 10, 11, 15, 17, 24, 25, 31, 37, 100, random.randint(2, 90)]))
    words["N"] = str(random.randrange(64))
    return "".join(words.get(letter, letter) for letter in pick(STATEMENTS))


def block(names, depth):
    return "{\n" + "\n".join(statement(names, depth) for _ in range(random.randint(1, 4))) + "\n}"


def statement(names, depth):
    kind = random.randrange(12) if depth < 3 else 99
    if kind == 0:
        return f"if ({pick(names)} & {pick([1, 6, 256])}) {block(names, depth + 1)}"
    if kind == 1:
        return f"if ({pick(names)} < {pick(names)}) {block(names, depth + 1)} else {block(names, depth + 1)}"
    if kind == 2:
        return f"for (int i = {pick(names)} & 3; i--;) {block(names, depth + 1)}"
    if kind == 3:
        labels = random.sample(range(pick([12, 32])), random.randint(3, 12))
        ways = random.randint(2, 4)
        cases = [" ".join(f"case {label}:" for label in labels[way::ways]) for way in range(ways)]
        bodies = [f"{case} {block(names, depth + 2)} {pick(['break;', 'break;', ''])}"
                  for case in [*cases, "default:"]]
        return f"switch ({pick(['(u32)', '(int)', ''])}{pick(names)} % 33) {{ {' '.join(bodies)} }}"
    return simple(names)


print(PRELUDE)
FUNCTIONS = 12
for number in range(FUNCTIONS):
    names = [f"v{i}" for i in range(pick([4, 4, 7, 12, 20]))]
    print(f"__attribute__((noinline)) u64 f{number}(u64 v0, u64 v1, u64 v2, u64 v3, unsigned char *p) {{")
    for index, name in enumerate(names[4:]):
        print(f"u64 {name} = m.q[{index}] + {pick(names[:4])};")
    for _ in range(random.randint(1, 10)):
        print(statement(names, 0))
    print("return (p - m.u) + " + " + ".join(f"{name} * {2 * i + 1}" for i, name in enumerate(names)) + ";\n}")
print("int main(void) {\nfor (int i = 0; i < 512; i++) m.q[i] = next();\nu64 sum = 0;")
for number in range(FUNCTIONS):
    print("for (int i = 0; i < 200; i++) { u64 a = next(), b = next(), c = next(), d = next();")
    print(f"sum = sum * 31 + f{number}(a, b, c, d, m.u + 1024); }}")
    print(f'printf("f{number} %lx\\n", sum);')
print("}")
