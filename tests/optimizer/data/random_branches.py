"""usage: random_branches.py SEED. Writes a C program of random branches, which prints what it computes.

It has what the passes on branches look for: tests that follow from earlier ones, arms that begin or end
alike, switches and state machines, and loops with conditions that never change. Nothing is undefined:
each expression carries its least and greatest value, and what might overflow is computed unsigned.
"""

import random
import sys

FUNCTIONS = 40
RANGES = {"signed char": (-128, 127), "unsigned char": (0, 255), "short": (-32768, 32767),
          "unsigned short": (0, 65535), "int": (-2**31, 2**31 - 1), "unsigned": (0, 2**32 - 1),
          "long": (-2**63, 2**63 - 1), "unsigned long": (0, 2**64 - 1)}
TYPES = [*RANGES, "int", "int", "int", "unsigned", "long"]
EDGES = [-2**31, -32768, -129, -128, 127, 128, 255, 256, 1024, 65535, 65536, 2**31 - 1, 2**31, 2**32 - 1, 2**32]

PROLOGUE = r"""#include <stdio.h>
static unsigned long hash;
static int cells[8];
static unsigned char text[64];
__attribute__((noinline)) static int see(long x) { hash = (hash ^ x) * 0x100000001b3 + (hash >> 40); return hash >> 59; }
static long draw(void) {
    static const long edges[] = {EDGES, -0x7fffffffffffffff, 0x7ffffffffffffffe};
    static unsigned long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    long bits = state >> 33;
    return bits % 4 ? bits / 4 % (bits % 4 == 1 ? 90 : 14) - 4 : edges[bits / 4 % 17] + (bits / 128 % 3 - 1);
}
#define TRY(function) {                                        \
    hash = 0;                                                  \
    for (int trial = 0; trial < 400; trial++) {                \
        long a = draw(), b = draw(), c = draw();               \
        text[trial % 64] = draw();                             \
        see(function(a, b, c, cells + trial % 3));             \
        for (int i = 0; i < 8; i++) see(cells[i]);             \
    }                                                          \
    printf(#function " %lx\n", hash);                          \
}
""".replace("EDGES", ", ".join(f"{edge}L" for edge in EDGES))


def pick(*choices):
    return random.choice(choices)


def number():
    return random.choice(EDGES) + pick(-1, 0, 0, 1) if random.random() < 0.15 else random.randint(-3, pick(3, 9, 70))


class Value:
    """An expression, which has no effects, and the least and the greatest value that it may have."""

    def __init__(self, text, kind, low=None, high=None):
        self.text, self.kind = text, kind
        fits = low is not None and RANGES[kind][0] <= low and high <= RANGES[kind][1]
        self.low, self.high = (low, high) if fits else RANGES[kind]

    def to(self, kind):
        return Value(f"({kind}){self.text}", kind, self.low, self.high)

    def promoted(self):
        return self.to("int") if "char" in self.kind or "short" in self.kind else self


def constant(value):
    return Value(f"({value}L)", "long", value, value)


def arithmetic(left, right):
    left = left.promoted()
    kind, right, sign = left.kind, right.to(left.kind), pick("+", "+", "-", "-", "*")
    ends = [eval(f"{x} {sign} {y}") for x in (left.low, left.high) for y in (right.low, right.high)]
    if RANGES[kind][0] <= min(ends) and max(ends) <= RANGES[kind][1]:
        return Value(f"({left.text} {sign} {right.text})", kind, min(ends), max(ends))
    wide = "unsigned long" if "long" in kind else "unsigned"
    return Value(f"({kind})(({wide}){left.text} {sign} ({wide}){right.text})", kind)


def expression(known, depth=2):
    if not depth or random.random() < 0.3:
        return random.choice(known[-3:] + known)
    left = expression(known, depth - 1).promoted()
    right = expression(known, depth - 1) if random.random() < 0.4 else constant(number())
    divisor, mask, count = pick(2, 3, 4, 7, 8, 10, 64), pick(1, 7, 12, 63, 128, 255, 0x400, 0xffff), pick(1, 3, 8, 31)
    kind, most = left.kind, max(left.high, -left.low)
    return pick(
        arithmetic(left, right), arithmetic(left, right), left.to(random.choice(TYPES)), left.to("long"),
        Value(f"({left.text} & {mask})", kind, 0, mask),
        Value(f"({left.text} >> {count})", kind, left.low >> count, left.high >> count),
        Value(f"({left.text} / {divisor})", kind, min(left.low, 0), max(left.high, 0)),
        Value(f"({left.text} % {divisor})", kind, 0 if left.low >= 0 else -divisor, divisor),
        Value(f"({left.text} {pick('/', '%')} (({kind})({right.text} & 15) + 1))", kind, -most, most),
        Value(f"({left.text} {pick('|', '^', '&')} ({kind}){right.text})", kind),
        Value(f"({left.text} {pick('<', '>')} {divisor} ? {left.text} : {divisor})", kind),
        Value(f"text[{left.text} & 63]", "unsigned char"), Value(f"p[{pick(0, 1, 2)}]", "int"))


def condition(known):
    subject = expression(known, pick(0, 0, 1, 2))
    near = pick(subject.low, subject.high) + pick(-1, 0, 1)
    limit = near if abs(near) < 2**62 and random.random() < 0.3 else number()
    order = pick("<", "<=", ">", ">=", "==", "!=")
    members = [limit + random.randint(0, pick(4, 30, 70)) for _ in range(pick(2, 3, 4, 6))]
    return pick(f"{subject.text} {order} {limit}", f"{subject.text} {order} {limit}", subject.text,
                f"{subject.text} {order} {expression(known, 1).text}", f"{subject.text} & {1 << random.randint(0, 30)}",
                " || ".join(f"{subject.text} == {member}" for member in members),
                " && ".join(f"{subject.text} != {member}" for member in members),
                f"{subject.text} >= {limit} && {subject.text} <= {members[0]} || {subject.text} == {members[1]}")


class Function:
    def __init__(self, name):
        kinds = [random.choice(TYPES) for _ in range(5)]
        self.variables = [Value(letter, kind) for letter, kind in zip("abcxy", kinds)]
        self.names = 0
        self.text = (f"__attribute__((noinline)) long {name}({kinds[0]} a, {kinds[1]} b, {kinds[2]} c, int *p) {{\n"
                     f"{kinds[3]} x = {number()}; {kinds[4]} y = c;\n{self.block(self.variables, 3, False)}\n"
                     "return (unsigned long)x * 3 + y; }")

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def simple(self, known, in_loop):
        value, small = expression(known).text, pick(1, 1, -1, 128, -128, number())
        return pick(f"x = {value};", f"y = {value};", f"x = {small};", f"see({value});", f"y = see({small});",
                    f"p[{pick(0, 1, 2)}] = {pick(value, small)};", f"*(unsigned *)p += {small};",
                    f"if (!--*(unsigned *)p) see({small});", f"if ({condition(known)}) return {pick(value, 0, -1)};",
                    f"if ({condition(known)}) {pick('break', 'continue') if in_loop else 'y = 0'};")

    def arms(self, known, depth, in_loop, count):
        """Some of them begin alike, end alike, or differ only in a number."""
        head, tail = (pick("", self.simple(known, in_loop)) for _ in range(2))
        model = pick("see(@);", "p[1] = @;", "x = see(@);", "x = @;")
        return [pick(head, head, head, "") +
                pick(model.replace("@", str(number())), self.block(known, depth, in_loop), "") +
                pick(tail, tail, tail, "") for _ in range(count)]

    def guarded(self, known, depth, in_loop):
        name, subject, low = self.fresh(), expression(known, 1), number()
        inner = Value(name, subject.kind, low, low + pick(0, 1, 5, 40, 300))
        if inner.low != low:
            return self.simple(known, in_loop)
        test = pick(f"{name} >= {low} && {name} <= {inner.high}", f"!({name} < {low} || {name} > {inner.high})")
        return f"{{ {inner.kind} {name} = {subject.text}; if ({test}) {self.block(known + [inner], depth, in_loop)} }}"

    def switch(self, known, depth, in_loop):
        name, subject, start = self.fresh(), expression(known, 1).to("int"), random.randint(-4, 40)
        values = random.sample(range(start, start + pick(12, 12, 40, 200)), pick(2, 4, 7, 12))
        count = pick(1, 2, 2, 3, 5)
        groups = [" ".join(f"case {value}:" for value in values[i::count]) for i in range(count)] + ["default:"]
        arms = self.arms(known + [Value(name, "int")], depth, in_loop, count + 1)
        body = "\n".join(f"{group} {arm} {pick('break;', 'break;', 'break;', ';')}" for group, arm in zip(groups, arms))
        return f"{{ int {name} = {subject.text}; switch ({name}) {{\n{body} }} }}"

    def loop(self, known, depth):
        name, kind = self.fresh(), pick("int", "int", "long", "unsigned", "unsigned char", "short")
        start, step = pick(0, 0, 1, 3 if "unsigned" in kind else -3), pick(1, 1, 2, 3)
        limit = pick("5", "20", "(a & 7)", "(b & 15)")
        head = pick(f"@ = {start}; @ < (int){limit}; @ += {step}", f"@ = 0; @ != (int){limit}; @++",
                    f"@ = {limit}; @ > 0; @--", f"@ = {limit}; @--;", f"@ = {start}; @ <= (int){limit}; @++")
        inner = known + [Value(name, kind, min(start, 0), 20)]
        first, second = self.arms(inner, depth, True, 2)
        body = pick(self.block(inner, depth, True), f"if ({condition(known[:3])}) {{ {first} }} else {{ {second} }}")
        return f"for ({kind} {head.replace('@', name)}) {{ {body} }}"

    def machine(self, known):
        state, turn, count = self.fresh(), self.fresh(), pick(3, 4, 6)
        inner = known + [Value(f"text[{turn}]", "unsigned char")]
        cases = "\n".join(f"case {case}: {self.simple(inner, True)} if ({condition(inner)}) "
                          f"{state} = {random.randrange(count)}; else {state} = {pick(case + 1, state, 'x & 3')}; break;"
                          for case in range(count))
        after = pick("", "", self.simple(inner, True), f"if (a & 1) {{ if (b) {state} = 1; else p[0] = 2; }}")
        return (f"for (int {state} = {pick(0, 'a & 3')}, {turn} = 0; {turn} < 9; {turn}++) "
                f"{{ switch ({state}) {{\n{cases} }} {after} }}")

    def statement(self, known, depth, in_loop):
        form = pick("simple", "if", "if", "guard", "guard", "switch", "loop", "loop", "machine") if depth else "simple"
        if form == "if":
            first, second = self.arms(known, depth - 1, in_loop, 2)
            return f"if ({condition(known)}) {{ {first} }} else {{ {second} }}"
        if form == "guard":
            return self.guarded(known, depth - 1, in_loop)
        if form == "switch":
            return self.switch(known, depth - 1, in_loop)
        if form == "loop":
            return self.loop(known, depth - 1)
        return self.machine(known) if form == "machine" else self.simple(known, in_loop)

    def block(self, known, depth, in_loop):
        return "{ " + "\n".join(self.statement(known, depth, in_loop) for _ in range(pick(1, 1, 2, 3))) + " }"


random.seed(int(sys.argv[1]))
print(PROLOGUE)
for index in range(FUNCTIONS):
    print(Function(f"function{index}").text)
print("int main(void) {", *(f"TRY(function{index})" for index in range(FUNCTIONS)), "}", sep="\n")
