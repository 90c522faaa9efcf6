"""usage: random_lanes.py SEED. Writes a C program that the vectoriser has much to do with.

Its kernels mix the widths of their elements, choose, clamp, stride and reduce, as loops or as rows of
like statements. Each is run on arrays that overlap in many ways. Build it with -fwrapv and
-fno-strict-aliasing: nothing is then undefined. Each kernel is in a file of its own name, as far as
messages go, so that a run-time check can tell which of them need -fwrapv.
"""

import random
import re
import sys

KERNELS = 60
INTEGERS = ["u8", "u8", "s8", "u16", "s16", "s16", "u32", "s32", "s32", "u64", "s64"]
REALS = ["float", "double"]
NUMBERS = [0, 1, 2, 3, 7, 8, 16, 20, 100, 127, 128, 255, 256, 1000, 32767, 32768, 65535, 65536, -1, -2, -5, -128,
           -129, -32768, 43691, "0x7fffffff", "0x80000000", "0xffff0000", "0x123456789"]
OFFSETS = [0, 0, 0, 1, 2, 3]
LIMITS = [(0, 255), (-128, 127), (-32768, 32767), (0, 65535), (16, 235), (-1, 1), (0, 256)]

PROLOGUE = r"""#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef unsigned char u8; typedef signed char s8; typedef unsigned short u16; typedef short s16;
typedef unsigned u32; typedef int s32; typedef unsigned long u64; typedef long s64;
enum { ROOM = 8192, APART = 2560 };
static _Alignas(64) u8 memory[ROOM], fresh[3][ROOM];
static u64 hash;
static void mix(u64 bits) { hash = (hash ^ bits) * 0x100000001b3 + (hash >> 40); }
static const int turns[] = {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 20, 28, 31, 32, 33, 47, 64, 70};
static const int gaps[] = {0, 1, -1, 2, -3, 4, 7, -8, 15, 16, -16, 17, 31, 32, -33, 64};
static const int ks[] = {0, 1, 3, -1, 200, 40000, -70000, 15, 0x7fffffff, 256, 8};
#define COUNT(array) (int)(sizeof array / sizeof *array)
static void prepare(void) {
    static const u8 edges[] = {0, 0, 1, 127, 128, 255, 255, 254};
    for (int i = 0; i < ROOM; i++) {
        mix(i + 77);
        fresh[0][i] = hash >> 20, fresh[1][i] = edges[hash >> 30 & 7];
        fresh[2][i] = i % 4 == 3 ? 0x40 + (hash >> 9 & 128) : hash >> 33; // floats near 2, and doubles
    }
}
#define TRY(kernel, A, B, C, has_reals, may_overlap) {                                     \
    hash = 0;                                                                              \
    for (int trial = 0; trial < 6 * COUNT(turns); trial++) {                               \
        memcpy(memory, fresh[has_reals ? 2 : trial % 5 % 2], ROOM);                        \
        int gap = gaps[trial % COUNT(gaps)], is_near = trial % 3 == 0 && may_overlap;      \
        A *a = (A *)(memory + 512);                                                        \
        B *b = is_near ? (B *)a + gap : (B *)(memory + 512 + APART);                       \
        C *c = is_near && trial % 2 ? (C *)a + gap / 2 : (C *)(memory + 512 + 2 * APART);  \
        kernel(a, b, c, turns[trial % COUNT(turns)], ks[trial % COUNT(ks)]);               \
        for (int i = 0; i < ROOM; i += 8) mix(*(u64 *)(memory + i));                       \
    }                                                                                      \
    printf(#kernel " %lx\n", hash);                                                        \
}
"""


def pick(*choices):
    return random.choice(choices)


def chance(share):
    return random.random() < share


def varied(text):
    """The same with other constants, so that like statements differ in their spans and signs."""
    return re.sub(r"\((-?\d\w*)\)", lambda _: f"({pick(*NUMBERS)})", text)


class Kernel:
    """In a statement, @ stands for the index. Reals are only ever computed from reals or bytes, and
    by operations that make no NaN."""

    def __init__(self):
        self.has_reals = chance(0.2)
        if self.has_reals:
            self.types = dict(a=pick(*REALS), b=pick(*REALS), c=pick(*REALS, "u8", "s16", "s32", "u32"))
        else:
            self.types = {name: pick(*INTEGERS) for name in "abc"}
        if chance(0.3):
            self.types = dict.fromkeys("abc", self.types["a"])
        self.strides = {name: pick(1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, -1) for name in "abc"}
        self.totals, self.offsets = [], OFFSETS
        self.is_restricted = chance(0.3)
        self.vary = pick(varied, str)

    def place(self, name, offset=None):
        stride = self.strides[name]
        offset = pick(*self.offsets) if offset is None else offset
        return f"{name}[{stride} * @ + {offset}{' + 72' if stride < 0 else ''}]"

    def leaf(self):
        if chance(0.8):
            return self.place(pick("a", "b", "b", "c", "c"))
        return pick("k", "(u8)k", "(s16)k", "(k & 15)", "@", "c[1]", f"({pick(*NUMBERS)})")

    def integer(self, depth):
        if depth == 0:
            return self.leaf()
        left, right, number = self.integer(depth - 1), self.integer(random.randrange(depth)), pick(*NUMBERS)
        low, high = pick(*LIMITS)
        return "(" + pick(
            *(f"{left} {operator} {right}" for operator in "++--**&|^"),
            f"{left} {pick(*'+*&^')} ({number})", f"{pick('-', '~', '!')}{left}",
            f"{left} {pick('<<', '>>', '>>')} {pick(1, 2, 7, 8, 9, 15, 16, 17, 24, 31, '(k & 31)', f'({right} & 7)')}",
            f"({pick(*INTEGERS)}){left}", f"({pick(*INTEGERS)}){left}",
            f"{left} {pick(*'/%')} {pick(2, 3, 7, 10, 200, 255, 256, '7u', 65535)}",
            f"({left} + {right} + 1) >> 1", f"abs({left} - {right})",
            f"({pick('s64', 'u64', 'u32', 's32')}){left} * {right} >> {pick(8, 15, 16, 17, 31)}",
            f"(s64)({pick('s32', 'u32')}){left} * ({pick('s32', 'u32')}){right} >> {pick(32, 33, 40)}",
            f"{left} {self.order()} {right}", f"{self.test()} ? {left} : {right}",
            f"({{ __auto_type x = {left}; __auto_type y = {right}; x {self.order()} y ? {pick('x : y', 'y : x')}; }})",
            f"({{ __auto_type x = {left}; x {self.order()} ({number}) ? x : ({number}) + {pick(0, 1, -1)}; }})",
            f"({{ __auto_type x = {left}; x < {low} ? {low} : x > {high} ? {high} : x; }})",
            f"({{ __auto_type x = {left}; x >= {high} ? {high} : x <= {low} ? {low} : x; }})",
            f"({{ int x = {self.leaf()} {pick(*'+-')} {self.leaf()}; if (x > {high}) x = {high}; "
            f"if (x < {low}) x = {low}; x; }})",
            f"({{ {pick('int', 'u32')} x = {self.leaf()}, y = {self.leaf()}; x {self.order()} y ? "
            f"{pick('x - y : 0', '0 : x - y', 'y - x : 0')}; }})",
            f"(u32)({left} - {pick(48, 97, 200)}) {self.order()} {pick(9, 26, 300)}", f"__builtin_bswap16({left})",
            f"({{ u32 x = {left}; {pick('x << 7 | x >> 25', 'x >> 8 | x << 24', '__builtin_bswap32(x)')}; }})") + ")"

    def real(self, depth):
        if depth == 0:
            return pick(self.place("b"), self.place("b"), f"(float){self.place('c')}", "0.25f", "(float)k", "1.5")
        left, right = self.real(depth - 1), self.real(random.randrange(depth))
        return "(" + pick(*(f"{left} {operator} {right}" for operator in "+-+-*"), f"-{left}",
                          f"{left} / (__builtin_fabs({right}) + 1)", f"(float){left}",
                          f"{self.test()} ? {left} : {right}",
                          f"({{ __auto_type x = {left}; __typeof__(x) y = {right}; x {self.order()} y ? x : y; }})") + ")"

    def order(self):
        return pick("<", "<=", ">", ">=", "==", "!=")

    def value(self, depth):
        return self.real(depth) if self.has_reals else self.integer(depth)

    def test(self):
        tests = [f"{self.value(0)} {self.order()} {self.value(0)}" for _ in range(2)]
        return pick(tests[0], tests[0], f"({tests[0]}) {pick('&', '|', '&&', '||')} ({tests[1]})")

    def reduction(self):
        name = f"s{len(self.totals)}"
        self.totals.append(f"{pick(*INTEGERS, 's32', 's32', 'u32')} {name} = {pick('0', 'k', '-1')};")
        term = f"({self.test()})" if self.has_reals else pick(
            self.integer(pick(0, 1, 2)), self.integer(1), f"{self.leaf()} * {self.leaf()}",
            f"abs({self.leaf()} - {self.leaf()})")
        return pick(*[f"{name} {pick(*'++++-|&^*')}= {term};"] * 3,
                    f"if ({self.test()}) {name} {pick(*'++-|&')}= {pick(1, term)};",
                    f"{{ __typeof__({name}) x = {term}; if (x {pick('<', '>', '>=')} {name}) {name} = x; }}",
                    f"if ({self.test()}) {name} = {pick(0, 1, -7)};", f"{name} = {term};",
                    f"{self.place('a')} = {name}; {name} = {term};",
                    f"sum += {self.value(2)} * 0.1;")

    def statement(self):
        target = "a" if self.has_reals else pick("a", "a", "a", "b")
        place, depth = self.place(target), pick(0, 1, 1, 2, 2, 3)
        group = " ".join(f"{self.place(target, i)} = {self.value(1)};" for i in range(abs(self.strides[target])))
        if chance(0.15):
            stride = self.strides[target] = pick(2, 3, 4)
            self.strides.update({name: stride for name in "bc" if chance(0.8)})
            self.offsets, value = ["#"], self.value(pick(1, 2))
            self.offsets = OFFSETS
            return " ".join(f"{self.place(target, i)} = {self.vary(value).replace('#', str(i))};"
                            for i in range(stride))
        if chance(0.3):
            return self.reduction()
        return pick(f"{place} = {self.value(depth)};", f"{place} = {self.value(depth)};", group,
                    f"if ({self.test()}) {place} = {self.value(1)}; else {place} = {self.value(1)};")

    def loop(self):
        body = " ".join(self.statement() for _ in range(pick(1, 1, 1, 2, 3)))
        turns = pick("n", "n", "n", "n", 4, 8, 12, 16, 29, 64, *[2, 4, 6, 7] * self.is_restricted)
        head = pick(*[f"for (i = 0; i < {turns}; i++)"] * 4, f"for (i = k & 1; i < {turns}; i += {pick(1, 2, 3)})",
                    f"for (i = {turns}; i-- > 0;)", f"for (i = {turns}; i--;)", f"for (i = 1; i <= {turns}; i++)",
                    f"for (i = {turns}; i >= 2; i -= {pick(1, 2)})")
        head = f"{pick('int', 'int', 'long', 'unsigned', 'unsigned long')} i; {head}"
        if chance(0.2) and min(self.strides.values()) > 0:
            return self.walk(head, body)
        return f"{head} {{ {body.replace('@', 'i')} }} mix(i);"

    def walk(self, head, body):
        """The pointers move, and are put back afterwards."""
        saving = " ".join(f"{type} *old_{name} = {name};" for name, type in self.types.items())
        steps = " ".join(f"{name} += {stride};" for name, stride in self.strides.items())
        ending = " ".join(f"mix({name} - old_{name}); {name} = old_{name};" for name in self.types)
        return f"{saving} {head} {{ {body.replace('@', '0')} {steps} }} {ending}"

    def row(self):
        """Like statements, in any order. All are computed before any is stored, or else not."""
        count, value = pick(2, 4, 4, 8, 8, 16, 19), self.value(pick(0, 1, 1, 2))
        self.strides["a"] = 1
        order = list(range(count))
        if chance(0.3):
            random.shuffle(order)
        lines = [f"__auto_type v{i} = {self.vary(value).replace('@', str(i))};" for i in order]
        names = [f"v{i}" for i in range(count)]
        for layer in range(pick(0, 0, 1, 2, 3) if count != 19 else 0):
            bit = pick(1, 2, 4, 8) % count or 1
            lines += [f"__auto_type w{layer}_{i} = {names[i & ~bit]} {'-' if i & bit else '+'} {names[i | bit]};"
                      for i in order]
            names = [f"w{layer}_{i}" for i in range(count)]
        if not self.has_reals and chance(0.4):
            total = pick(" + ", " + ", " + ", " & ", " ^ ", " | ").join(names + ["k"])
            return " ".join(lines) + f" mix(({pick(*INTEGERS)})({total}));"
        if chance(0.3):
            return " ".join(f"a[{i}] = {value.replace('@', str(i))};" for i in order)
        return " ".join(lines + [f"a[{i}] = {names[order[i]]};" for i in order])

    def part(self):
        return f"{{ {self.loop() if chance(0.7) else self.row()} }}"

    def definition(self, name):
        body = self.part()
        if chance(0.15):
            body += self.part()
        if chance(0.2):
            body = f"for (int j = 0; j < (k & 3); j++, {pick(*'abc')}++) {{ {body} }}"
        parameters = ", ".join(f"{type} *{'restrict ' * self.is_restricted}{array}"
                               for array, type in self.types.items())
        results = " ".join(f"mix(s{i});" for i in range(len(self.totals)))
        return f"""#line 1 "{name}"
__attribute__((noinline)) void {name}({parameters}, int n, int k) {{
    double sum = k; {' '.join(self.totals)}
    {body}
    {results} mix(*(u64 *)&sum);
}}"""

    def trial(self, name):
        may_overlap = not self.has_reals and not self.is_restricted
        return f"    TRY({name}, {', '.join(self.types.values())}, {int(self.has_reals)}, {int(may_overlap)})"


def main():
    random.seed(int(sys.argv[1]))
    kernels = {f"kernel{i}": Kernel() for i in range(KERNELS)}
    print(PROLOGUE, *(kernel.definition(name) for name, kernel in kernels.items()), sep="\n")
    print("int main(void) {\n    prepare();", *(kernel.trial(name) for name, kernel in kernels.items()), "}", sep="\n")


main()
