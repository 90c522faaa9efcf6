"""Prints a C program, chosen by a seed, that keeps far more values alive than there are registers.

It mixes them across nested loops, calls, divisions and shifts, which is where allocators go wrong.
"""
import random
import sys

random.seed(int(sys.argv[1]))
INTEGERS = [f"i{n}" for n in range(22)]
DOUBLES = [f"d{n}" for n in range(20)]


def integer():
    return random.choice(INTEGERS)


def assignment():
    a, b, c = integer(), integer(), integer()
    x, y = random.choice(DOUBLES), random.choice(DOUBLES)
    return random.choice([
        f"{a} += {b} ^ {c};", f"{a} = {b} * 5 + {c};", f"{a} ^= {b} / ({c} | 1);",
        f"{a} += {b} << ({c} & 15);", f"{a} = {b} < {c} ? {a} + 1 : {b};",
        f"{a} -= table[{b} & 15];", f"table[{a} & 15] += {b};", f"{a} += 0x123456789abcdefUL;",
        f"{{ unsigned long t = {a}; {a} = {b}; {b} = t; }}", f"{a} += mix({b}, {c});",
        f"{x} = {y} * 0.5 + ({a} & 255);", f"{a} += {x} < {y};",
        f"if ({a} % 5 == 0) {b} += mix({c}, {a});"])


def block(depth):
    lines = []
    for _ in range(random.randint(3, 9)):
        kind = random.random() if depth < 3 else 1
        if kind < 0.2:
            leave = f"if ({integer()} % 11 == 0) {random.choice(['break', 'continue'])};"
            lines.append(f"for (int n{depth} = 0; n{depth} < rounds; n{depth}++) {{\n"
                         f"{block(depth + 1)}\n{leave}\n{assignment()}\n}}")
        elif kind < 0.3:
            lines.append(f"if ({integer()} & 2) {{\n{block(depth + 1)}\n}} else {assignment()}")
        elif kind < 0.35:
            cases = "\n".join(f"case {n}: {assignment()} {'break;' * (n % 2)}" for n in range(7))
            lines.append(f"switch ({integer()} & 7) {{\n{cases}\n}}")
        else:
            lines.append(assignment())
    return "\n".join(lines)


print("int printf(const char *, ...);\nunsigned long table[16];\nint rounds = 5;")
print("__attribute__((noinline)) unsigned mix(unsigned a, unsigned b) {"
      " return table[a & 15] += a * 31 + b; }")
for function in range(8):
    print(f"void f{function}(unsigned seed) {{")
    for name in INTEGERS:
        print(f"{random.choice(['unsigned', 'unsigned long'])} {name} = seed *= 77773;")
    for name in DOUBLES:
        print(f"double {name} = (seed += 12345) & 1023;")
    print(block(0), block(0))
    print(f'printf("%lu %f\\n", 0UL + {" * 3 + ".join(INTEGERS)}, {" + ".join(DOUBLES)});\n}}')
print("int main(void) {", *(f"f{n}({n + 1});" for n in range(8)), "}")
