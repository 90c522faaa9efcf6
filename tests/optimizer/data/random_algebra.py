"""usage: random_algebra.py SEED. Writes a C program of random floating formulas.

Every value is a small multiple of a power of two, so nothing is ever rounded, and any law of algebra
must leave the results as they are.
"""

import random
import sys

FORMULAS = 200
SHAPES = ["({0} + {1})", "({0} - {1})", "({0} + {1} + {2})", "({0} + {1} - {1})", "({0} - {1} + {1})", "(-{0})",
          "({0} * {leaf})", "({0} * {leaf} * {other})", "({0} * {leaf} + {leaf} * {1})", "({0} * {leaf} - {1} * {leaf})",
          "({0} / {divisor})", "({0} / p / q)", "fmin({0}, {1})", "fmax({0}, {1})", "pow({leaf}, {power})",
          "({leaf} <= {other} ? {leaf} : {other})", "({leaf} >= {other} ? {leaf} : {other})",
          "({0} < {1} ? {2} * 3 : {1})", "(sqrt(p * p) * sqrt(p * p))", "pow(q * q, 0.5)",
          "floor({0} / 4)", "ceil({0} / 4)", "trunc({0} / 4)", "rint({0} / 4)", "(double)(unsigned long)fabs({0})",
          "(double)(isfinite({0}) != 0)"]


def leaf():
    return random.choice(["x", "y", "sum", "p", "0.0", "1.0", "2.0", "3.0", "(-5.0)"])


def formula(depth):
    if not depth:
        return leaf()
    return random.choice(SHAPES).format(*(formula(random.randrange(depth)) for _ in range(3)), leaf=leaf(), other=leaf(),
                                        divisor=random.choice(["p", "q", "4.0"]), power=random.randint(1, 3))


random.seed(int(sys.argv[1]))
print("#include <math.h>\n#include <stdio.h>")
for number in range(FORMULAS):
    print(f"__attribute__((noinline)) double formula{number}(double x, double y, double p, double q, int n) {{\n"
          f"    double sum = 2, total = 0;\n"
          f"    for (int i = 0; i < n; i++, sum -= 1) total = total + {formula(2)} + {formula(1)};\n"
          f"    return total + {formula(3)};\n}}")
print("int main(void) {")
for number in range(FORMULAS):
    print(f'    for (int i = 0; i < 4; i++) printf("formula{number} %ld\\n", '
          f"(long)(0x1p20 * formula{number}(i - 2, 3 - i * i, i % 2 ? 0.5 : -2, 1 << i % 3, i)));")
print("}")
