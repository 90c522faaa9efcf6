"""Prints a random program of functions that call each other, by name and through pointers.

Its branches and switches are lopsided, in ways that depend on its argument. So a profile from one
argument is wrong for another.
"""
import random
import sys

random.seed(int(sys.argv[1]))
FUNCTIONS = 12
PARAMETERS = "unsigned a, unsigned b, const struct Cell *cell"


def atom():
    return random.choice(["a", "b", "x", "x", "total", "cell->value", "cell->small",
                          f"{random.randrange(9)}u"])


def value():
    return f"({atom()} {random.choice('+-*^|&')} {atom()})"


def skewed(size):
    """Below `size`, and mostly the same."""
    return f"(draw() % {random.choice([2, 8, 64])} ? (mode + {random.randrange(size)}) % {size} : draw() % {size})"


def condition():
    return random.choice([f"{skewed(3)} == 1", f"draw() % {random.choice([2, 50, 5000])} == 0",
                          f"{atom()} < {atom()}", "mode == 1", f"b == {random.randrange(3)}",
                          f"{atom()} & 1 && {skewed(2)}"])


def call(number):
    """Its arguments have no effects, so their order does not matter."""
    if not number:
        return f"x += {value()};"
    callee = random.randrange(number)
    second = f"{callee % 3}u" if callee % 4 == 1 else random.choice([atom(), "0u", "1u"])
    arguments = f"({value()}, {second}, {random.choice(['cell', 'cells + x % 4', 'cells'])})"
    if random.random() < 0.3:
        return f"{{ unsigned k = {skewed((number + 1) // 2)}; x ^= table[k]{arguments}; }}"
    return random.choice(["x += ", "x = ", ""]) + f"f{callee}{arguments};"


def statement(number, depth):
    kind = random.randrange(9 if depth < 2 else 4)
    if kind < 2:
        return random.choice([f"x += {value()};", f"total = total * 3 + {value()};",
                              f"cells[x % 4].value += {atom()};"])
    if kind < 4:
        return call(number)
    if kind == 4:
        return f"if ({condition()}) return {value()};"
    if kind == 5:
        return f"if ({condition()}) {block(number, depth)} else {block(number, depth)}"
    if kind == 6 and random.random() < 0.5:
        leave = random.choice(["", f"if ({value()} % 37 == 0) break;", "if (x & 4) total ^= i;"])
        return f"for (unsigned i = {skewed(30)}; i; i--) {{ x = x * 5 + i; {leave} a ^= x; }}"
    if kind == 6:
        return f"for (unsigned i = {skewed(4)}; i && fuel > 0; i--) {block(number, depth)}"
    if kind == 7:
        return f"if (fuel-- > 0 && {condition()}) goto {random.choice(['first', 'second'])};"
    cases = "".join(f"case {2 * i}{random.choice(['', f' ... {2 * i + 1}'])}: "
                    f"{statement(number, depth + 1)} {random.choice(['break;', 'break;', ''])}\n"
                    for i in range(random.randrange(2, 6)))
    return f"switch ({skewed(9)}) {{ {cases} default: x++; }}"


def block(number, depth):
    return "{\n" + "\n".join(statement(number, depth + 1) for _ in range(random.randrange(1, 4))) + "\n}"


def early_exit():
    test = random.choice(["!b", "a % 4", "cell->small & 1", "cell->value > a || b == 1", "0"])
    return f"if ({test}) {{ {random.choice(['', '', 'total++;'])} return {value()}; }}"


print("""#include <stdio.h>
#include <stdlib.h>
struct Cell { unsigned value; unsigned char small; };
static struct Cell cells[4] = {{1, 2}, {3, 5}, {8, 13}, {21, 34}};
static unsigned total, mode, seed = 1;
static int fuel;
static unsigned draw(void) { return (seed = seed * 1103515245 + 12345) >> 12; }""")
print(f"static unsigned (*table[{FUNCTIONS // 2}])({PARAMETERS});")
for n in range(FUNCTIONS):
    print(f"{random.choice(['static', 'static', 'static', ''])} unsigned f{n}({PARAMETERS}) {{\n"
          f"unsigned x = a; {early_exit()} if (fuel-- < 0) return x;\n"
          f"{block(n, -1)} first: {block(n, 0)} second: {block(n, 0)} return x + {atom()};\n}}")
print("int main(int argc, char **argv) {\nmode = atoi(argv[argc - 1]);")
print("".join(f"table[{n}] = f{n}; " for n in range(FUNCTIONS // 2)))
print("for (unsigned turn = 0; turn < 2000; turn++) {")
for n in range(FUNCTIONS - 3, FUNCTIONS):
    print(f"fuel = 30; unsigned r{n} = f{n}(turn, {n % 3}, cells + turn % 4); total += r{n};")
print('}\nprintf("total %u %u\\n", total, cells[1].value);\n}')
