"""usage: random_loops.py SEED. Writes a C program of random loops, which prints what each computes.

Every loop is run on arrays that overlap in many ways, and for many numbers of turns. Nothing is
undefined: integers that may overflow are unsigned, and each index stays inside its array.
"""

import random
import sys

KERNELS = 40
INTEGERS = ["unsigned char", "signed char", "unsigned short", "short", "unsigned", "int", "unsigned long", "long"]
ELEMENTS = INTEGERS + ["unsigned", "int", "float", "double", "float", "double"]
GREATEST = {"unsigned char": "255", "signed char": "127", "unsigned short": "65535", "short": "32767",
            "unsigned": "-1u", "int": "2147483647", "unsigned long": "-1ul", "long": "9223372036854775807"}

PROLOGUE = r"""#include <stdio.h>
#include <string.h>
enum { ROOM = 512, MIDDLE = 200 };
static unsigned long hash;
static void mix(unsigned long bits) { hash = (hash ^ bits) * 0x100000001b3 + (hash >> 40); }
static void mix_real(double real) { // which NaN an operation gives is left open
    unsigned long bits = 1;
    if (real == real) memcpy(&bits, &real, sizeof bits);
    mix(bits);
}
static const double reals[] = {0.0, -0.0, 1.5, -3.25, 0.1, 7, 1e30, -1e-30, 2, 1 / 0.0, 0.3, 5, 0 / 0.0};
static const int turns[] = {0, 1, 2, 3, 4, 5, 8, 9, 16, 17, 18, 33, 40};
static const int gaps[] = {0, 1, -1, 2, -2, 3, 4, -4, 7, 8, 15, 16, -16, 17, 130};
#define COUNT(array) (int)(sizeof array / sizeof *array)
#define TRY(T, kernel, VALUE, MIX) {                                                \
    static T memory[ROOM];                                                          \
    hash = 0;                                                                       \
    for (int trial = 0; trial < COUNT(turns) * COUNT(gaps); trial++) {              \
        for (unsigned long i = 0; i < ROOM; i++) memory[i] = VALUE;                 \
        T *a = memory + MIDDLE;                                                     \
        MIX(kernel(a, a + gaps[trial % COUNT(gaps)], a + gaps[trial / 2 % 11] * 3,  \
                   turns[trial % COUNT(turns)], trial % 4, memory[trial]));         \
        for (int i = 0; i < ROOM; i++) MIX(memory[i]);                              \
    }                                                                               \
    printf(#kernel " %lx\n", hash);                                                 \
}
"""


def pick(*choices):
    return random.choice(choices)


def loop(name, body, is_plain=False):
    """A loop around body(INDEX), where INDEX is an expression from 0 to 41."""
    counter = pick(*INTEGERS, "int", "int", "unsigned", "long")
    turns, step = pick("n", "n", "n", "n", "3", "8", "20"), pick(1, 1, 1, 1, 2, 3, 4)
    if is_plain and random.random() < 0.8:
        counter, turns, step = pick("int", "unsigned", "long", "unsigned long"), pick("n", "n", "n", "20"), 1
    top = f"({counter})({GREATEST[counter]} - 45)"
    wrapping = pick("unsigned char", "unsigned short", "unsigned", "unsigned long")
    start = f"({wrapping}){pick('-5', '-k', '-17')}"
    head, index = pick(
        (f"for ({counter} @ = 0; @ < {turns}; @ += {step})", "@"),
        (f"for ({counter} @ = 0; @ < ({counter}){turns}; @++)", "@"),
        (f"for ({counter} @ = k; @ <= ({counter}){turns}; @ += {step})", "@"),
        (f"for ({counter} @ = 0; @ != ({counter}){turns}; @++)", "@"),
        (f"for ({counter} @ = {turns}; @--;)", "@"),
        (f"for ({counter} @ = {turns}; @ > 0; @--)", pick("@", f"({turns} - @)")),
        (f"for ({pick('int', 'long', 'short')} @ = {turns}; @ >= k; @ -= {step})", "@"),
        (f"for ({counter} @ = {top}; @ < {top} + {turns}; @ += {step})", f"(@ - {top})"),
        (f"for ({wrapping} @ = {start}; @ != ({wrapping})({start} + {turns}); @++)", f"({wrapping})(@ - {start})"),
        (f"for (T *@ = a; @ {pick('<', '!=')} a + {turns}; @++)", "(@ - a)"),
        (f"for (long @ = 0, left = {turns}; left > 0; @++, left -= {step})", "@"))
    return f"{head.replace('@', name)} {{ {body(index.replace('@', name))} }}"


class Kernel:
    """A plain kernel keeps to what can be vectorised, or turned into memset and memcpy."""

    def __init__(self):
        self.element = pick(*ELEMENTS)
        self.is_real = self.element in ("float", "double")
        self.wide = self.element if self.is_real else "unsigned long" if "long" in self.element else "unsigned"
        self.is_plain = random.random() < 0.5

    def place(self, index):
        array = pick("a", "a", "b", "b", "c", "local", "kept")
        if self.is_plain or random.random() < 0.5:
            return f"{array}[{index}{pick('', '', '', ' + 1', ' + 2', ' + k', ' + 5')}]"
        return pick(f"*{array}", f"{array}[k]", f"{array}[2 * {index}]", f"{array}[45 - {index}]",
                    f"{array}[{index} * (k & 1) + k]", f"{array}[{index} & 3]", f"{array}[{index} / 2]")

    def value(self, index, depth):
        if depth == 0:
            constant = pick("0.0", "-0.0", "1", "2", "0.1") if self.is_real else pick("0", "1", "-1", "7", "0x1234")
            others = [] if self.is_plain else ["s", "t", index]
            return f"(W){pick(*(self.place(index) for _ in range(4)), constant, 'x', *others)}"
        left, right = self.value(index, depth - 1), self.value(index, random.randrange(depth))
        forms = [f"{left} {operator} {right}" for operator in ("+-*/" if self.is_real else "+-*&|^")]
        if not self.is_real:
            forms += [f"{left} {pick('<<', '>>')} {pick(1, 3, 9)}", f"(W)((T){left} >> 2)"]
        if not self.is_plain:
            forms += [f"{self.test(index)} ? {left} : {right}", f"-{left}"]
        if not self.is_plain and not self.is_real:
            forms += [f"k ? {left} {pick('/', '%')} k : {right}", f"(W)({pick(*INTEGERS)}){left}"]
        return f"({pick(*forms)})"

    def test(self, index):
        comparison = f"(T){self.value(index, 0)} {pick('<', '<=', '>', '>=', '==', '!=')} (T){self.value(index, 0)}"
        return pick(comparison, f"!({comparison})", "k", f"{index} & 1", f"{index} > 6")

    def statement(self, index, depth):
        value = self.value(index, pick(0, 0, 1, 1, 2))
        if self.is_plain and random.random() < 0.3:
            return f"{self.place(index)} = {pick('0', '-1', 'x', self.place(index), self.place(index))};"
        combiner = "+" if self.is_real else pick("+", "+", "^", "|")
        fixed = pick("*c", "b[k]", "*kept", "local[1]")
        forms = [f"{self.place(index)} = {value};"] * 3 + [f"{pick('s', 't')} {combiner}= {value};"]
        if not self.is_plain:
            forms += [f"{fixed} = (W){fixed} {combiner} {value};", f"t = s; s = {value};",
                      f"if ({self.test(index)}) {pick('break', 'continue', 'return s')};"]
        if not self.is_plain and depth:
            forms += [f"if ({self.test(index)}) {{ {self.statement(index, depth - 1)} }}",
                      loop(f"j{depth}", lambda inner: self.statement(pick(inner, inner, index), depth - 1))]
        return pick(*forms)

    def body(self, index):
        return " ".join(self.statement(index, 1) for _ in range(pick(1, 1, 1, 2, 3)))

    def definition(self, name):
        element, mix = self.element, "mix_real" if self.is_real else "mix"
        loops = "\n    ".join(loop("i", self.body, self.is_plain) for _ in range(pick(1, 2, 3)))
        return f"""
__attribute__((noinline)) {element} {name}({element} *a, {element} *b, {element} *c, int n, int k, {element} x) {{
    typedef {element} T;
    typedef {self.wide} W;
    static T kept[96];
    T local[96] = {{1, 2, 3}};
    W s = x, t = 1;
    {loops}
    for (int i = 0; i < 96; i++) {mix}(local[i]), {mix}(kept[i]), kept[i] = i;
    return s - t;
}}"""

    def trial(self, name):
        if self.is_real:
            return f"    TRY({self.element}, {name}, reals[(i * i + trial) % (trial % 3 ? 6 : 13)], mix_real)"
        return f"    TRY({self.element}, {name}, (i + trial) * 0x9e3779b97f4a7c15 >> trial % 5 * 15, mix)"


def main():
    random.seed(int(sys.argv[1]))
    kernels = {f"kernel{i}": Kernel() for i in range(KERNELS)}
    print(PROLOGUE, *(kernel.definition(name) for name, kernel in kernels.items()), sep="\n")
    print("int main(void) {", *(kernel.trial(name) for name, kernel in kernels.items()), "}", sep="\n")


main()
