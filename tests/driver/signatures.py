#!/usr/bin/env python3
"""Write caller.c and callee.c, which pass values of random types to each other and check them.

Compile the two with different compilers: the program names each value that arrives changed.
"""
import argparse
import itertools
import random
from collections import namedtuple
from pathlib import Path

# A leaf is a scalar inside a type: the path to it, such as ".m1[2]", and a maker of its values.
Type = namedtuple("Type", "name leaves")
Leaf = namedtuple("Leaf", "path make_value")

INTEGERS = {"_Bool": 1, "signed char": 7, "unsigned char": 8, "short": 15, "unsigned short": 16,
            "int": 31, "unsigned": 32, "long long": 63, "unsigned long long": 64}
REALS = ["float", "float", "double", "double", "long double", "_Float128"]
PROMOTED = {"_Bool", "signed char", "unsigned char", "short", "unsigned short", "float"}

CONVENTIONS = ["", "", "stdcall", "fastcall", "thiscall", "regparm(1)", "regparm(2)", "regparm(3)",
               "regparm(3)", "stdcall, regparm(2)"]

PRELUDE = """\
#include <stdarg.h>
int printf(const char *, ...);
extern int failures;
#define CHECK(call, test) \\
    if (!(test)) failures++, printf("%s: %s\\n", #call, #test)
"""


class Generator:
    def __init__(self, seed, is_i386):
        self.is_i386 = is_i386
        self.random = random.Random(seed)
        self.serial = itertools.count()
        self.definitions = []

    def integer_value(self, name, bits):
        value = self.random.getrandbits(bits)
        is_signed = name != "_Bool" and "unsigned" not in name
        return f"-{value}L" if is_signed and self.random.random() < 0.5 else f"({name}){value}UL"

    def real_value(self):
        return str(self.random.randrange(-1 << 20, 1 << 20) / 8)

    def scalar(self):
        choose, bits = self.random.choice, self.random.getrandbits
        integer, real = choose(list(INTEGERS)), choose(REALS)
        name, make_value = self.random.choices([
            (integer, lambda: self.integer_value(integer, INTEGERS[integer])),
            (real, self.real_value),
            ("void *", lambda: f"(void *){bits(31 if self.is_i386 else 47)}"),
            ("__int128", lambda: f"((__int128){bits(62)} << 64 | {bits(63)})"),
            (f"{real} _Complex", lambda: f"({self.real_value()} + {self.real_value()}i)"),
        ], weights=[16, 9, 1, 0, 2] if self.is_i386 else [8, 9, 1, 1, 2])[0]
        return Type(name, [Leaf("", make_value)])

    def bit_field(self, name):
        base = self.random.choice(list(INTEGERS)[1:])
        width = self.random.randint(2, INTEGERS[base])
        leaf = Leaf(f".{name}", lambda: self.integer_value(base, width - 1))
        return f"{base} {name} : {width};", [leaf]

    def member(self, name, depth):
        """A member's declaration and its leaves."""
        chance = self.random.random()
        if chance < 0.15:
            return self.bit_field(name)
        element = self.aggregate(depth + 1) if chance < 0.3 and depth < 2 else self.scalar()
        length = self.random.randint(1, 3) if self.random.random() < 0.2 else 0
        places = [f"[{i}]" for i in range(length)] or [""]
        leaves = [Leaf(f".{name}{place}{leaf.path}", leaf.make_value)
                  for place in places for leaf in element.leaves]
        return f"{element.name} {name}{f'[{length}]' if length else ''};", leaves

    def aggregate(self, depth=0):
        keyword = "union" if self.random.random() < 0.2 else "struct"
        attribute = self.random.choices(
            ["", "packed", "aligned(16)", "aligned(32)", "packed, aligned(4)"], [20, 3, 1, 1, 1])[0]
        members = [self.member(f"m{i}", depth) for i in range(self.random.choice([1, 1, 2, 2, 3, 4]))]
        name = f"{keyword} T{next(self.serial)}"
        body = " ".join(declaration for declaration, _ in members)
        self.definitions.append(f"{name} {{ {body} }} __attribute__(({attribute}));")
        live = [self.random.choice(members)] if keyword == "union" else members
        return Type(name, [leaf for _, leaves in live for leaf in leaves])

    def any_type(self, is_variadic=False):
        while True:
            chosen = self.aggregate() if self.random.random() < 0.5 else self.scalar()
            if not (is_variadic and chosen.name in PROMOTED):
                return chosen

    def function(self, name):
        """A function's prototype, its definition, and a function that calls it."""
        fixed = [self.any_type() for _ in range(self.random.randint(1, 12))]
        extra = [self.any_type(True) for _ in range(self.random.choice([0, 0, 0, 3, 8]))]
        result = self.any_type()
        parameters = [f"{kind.name} a{i}" for i, kind in enumerate(fixed)] + ["..."] * bool(extra)
        prototype = f"{result.name} {name}({', '.join(parameters)})"
        if self.is_i386:
            prototype = f"__attribute__(({self.random.choice(CONVENTIONS)})) {prototype}"

        caller, callee = [], []
        if extra:
            callee.append(f"va_list list; va_start(list, a{len(fixed) - 1});")
        for i, kind in enumerate(fixed + extra):
            if i >= len(fixed):
                callee.append(f"{kind.name} a{i} = va_arg(list, {kind.name});")
            transfer(name, f"a{i}", kind, caller, callee)
        if extra:
            callee.append("va_end(list);")
        arguments = ", ".join(f"a{i}" for i in range(len(fixed + extra)))
        caller.append(f"{result.name} result = {name}({arguments});")
        transfer(name, "result", result, callee, caller)
        callee.append("return result;")
        return f"{prototype};", block(prototype, callee), block(f"void call_{name}(void)", caller)


def transfer(function, variable, kind, sender, receiver):
    """Add the lines that fill a variable on one side and check it on the other."""
    sender.append(f"{kind.name} {variable};")
    for leaf in kind.leaves:
        value = leaf.make_value()
        sender.append(f"{variable}{leaf.path} = {value};")
        receiver.append(f"CHECK({function}, {variable}{leaf.path} == {value});")


def block(head, lines):
    return head + " {\n" + "".join(f"    {line}\n" for line in lines) + "}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100, help="how many functions")
    parser.add_argument("--i386", action="store_true", help="its types and its conventions")
    options = parser.parse_args()
    generator = Generator(options.seed, options.i386)
    names = [f"f{i}" for i in range(options.count)]
    prototypes, callees, callers = zip(*map(generator.function, names))
    shared = [PRELUDE, *generator.definitions, *prototypes]
    start = block("int main(void)", [
        *(f"call_{name}();" for name in names),
        f'if (!failures) printf("{options.count} calls agree\\n");',
        "return failures != 0;"])
    Path("callee.c").write_text("\n".join([*shared, *callees, ""]))
    Path("caller.c").write_text("\n".join([*shared, "int failures;", *callers, start, ""]))


if __name__ == "__main__":
    main()
