"""usage: random_vectors.py SEED COUNT

Prints a program of COUNT random functions on GNU C's vectors, which prints a checksum for each.
It does nothing undefined, so every compiler must print the same.
"""
import random
import sys

LANES = {"i8": ("signed char", 1), "u8": ("unsigned char", 1), "i16": ("short", 2),
         "u16": ("unsigned short", 2), "i32": ("int", 4), "u32": ("unsigned", 4),
         "i64": ("long long", 8), "u64": ("unsigned long long", 8), "f32": ("float", 4),
         "f64": ("double", 8)}
SIZES = [8, 16, 16, 32, 32, 64]


class Vector:
    def __init__(self, lane, size):
        self.lane, self.size = lane, size
        self.scalar, self.width = LANES[lane]
        self.count, self.bits = size // self.width, 8 * self.width
        self.is_floating = lane[0] == "f"

    def __str__(self):
        return f"{self.lane}x{self.count}"

    def like(self, kind):
        return Vector(f"{kind}{self.bits}", self.size)

    def literal(self, values):
        return f"({self}){{{', '.join(str(value) for value in values)}}}"


def shuffle_order(count, first, total):
    """Mostly the regular orders that processors have instructions for, on groups of lanes."""
    group = random.choice([g for g in (1, 1, 1, 2, 4, 8, 16) if g <= min(count, first)])
    n, half, span = count // group, first // group, random.choice([2, 4, 8, 16, 64])
    k, bit = random.randrange(total // group), random.randrange(2)
    table = [random.randrange(2 * span) for _ in range(span)]
    rule = random.choice([
        lambda i: random.randrange(2 * half), lambda i: random.randrange(half), lambda i: k,
        lambda i: 0, lambda i: i + k, lambda i: (i + k) % half, lambda i: i ^ (k % half),
        lambda i: 2 * i + bit, lambda i: i // 2 + i % 2 * half + bit * half // 2,
        lambda i: i + half * random.randrange(2), lambda i: i + half * (table[i % span] % 2),
        lambda i: i // span * span + table[i % span] % span,
        lambda i: i // span * span + table[i % span] % span + table[i % span] // span * half,
        lambda i: i // span * span + i % span // 2 + i % 2 * half + bit * span // 2,
        lambda i: k if i == table[0] % n else i, lambda i: i + bit * n])
    groups = [rule(i) for i in range(n)]
    return [(g * group + i) % total for g in groups for i in range(group)]


class Function:
    """Floating lanes hold only small whole numbers and their quotients, so there are no NaNs."""

    def __init__(self):
        self.lines, self.values = [], []

    def define(self, type, text):
        name = f"v{len(self.values)}"
        self.lines.append(f"    {type} {name} = {text};")
        self.values.append((type, name))
        return name

    def number(self, type):
        if type.is_floating:
            return random.randrange(-40, 40) / 4
        value = random.choice([0, 1, -1, 255, 2**32 - 1, random.getrandbits(3),
                               1 << random.randrange(type.bits), random.getrandbits(64)])
        return f"({type.scalar}){value % 2**type.bits}ull"

    def scalar(self, type):
        return f"({type.scalar})small[{random.randrange(64)}]"

    def operand(self, type):
        known = [name if other.lane == type.lane else f"({type}){name}"
                 for other, name in self.values if other.size == type.size and
                 (other.lane == type.lane or not type.is_floating)]
        chance = random.random()
        if known and chance < 0.6:
            return random.choice(known[-3:])
        if chance < 0.66:
            return type.literal([self.number(type)] * type.count)
        if chance < 0.70:
            return type.literal(self.number(type) for _ in range(type.count))
        if chance < 0.74:
            return type.literal([0])
        source = type.lane + "s" if type.is_floating else "bytes"
        return self.define(type, f"*(const {type}_anywhere *)({source} + {random.randrange(64)})")

    def arithmetic(self, type):
        a, b = self.operand(type), self.operand(type)
        if type.is_floating:
            return random.choice([f"{a} + {b}", f"{a} - {b}", f"{a} * {self.scalar(type)}",
                                  f"-{a}", f"{a} / ({b} * {b} + 1)"])
        plain = type.like("u")
        a, b = f"({plain}){a}", f"({plain}){b}"
        low = 2**(type.bits // 2) - 1
        return f"({type})(" + random.choice(
            [f"{a} {op} {b}" for op in "+-**&|^"] +
            [f"-{a}", f"~{a}", f"~{a} & {b}", f"{a} + {self.scalar(plain)}",
             f"({a} & {low}) * ({b} >> {type.bits // 2})"]) + ")"

    def division(self, type):
        if type.is_floating:
            return self.arithmetic(type)
        divisor = random.choice([1, 2, 3, 7, 10, 16, 100, 127,
                                 random.randrange(1, 2**(type.bits - 1)),
                                 f"(({self.operand(type)} & 63) + 1)"])
        return f"{self.operand(type)} {random.choice('/%')} {divisor}"

    def shift(self, type):
        if type.is_floating:
            return self.arithmetic(type)
        op, top = random.choice(["<<", ">>"]), type.bits - 1
        if random.random() < 0.2:
            a = self.define(type.like("u"), self.operand(type.like("u")))
            count = random.choice([random.randint(1, top), 8 * random.randint(1, 7) % type.bits or 1])
            return f"({type})({a} << {count} | {a} >> {type.bits - count})"
        shifted = type.like("u") if op == "<<" else type
        count = random.choice([random.randint(0, top), top,
                               f"(small[{random.randrange(64)}] & {top})",
                               f"({self.operand(shifted)} & {top})",
                               shifted.literal(random.randint(0, top) for _ in range(type.count))])
        return f"({type})({self.operand(shifted)} {op} {count})"

    def comparison(self, type):
        a, b = (self.define(type, self.operand(type)) for _ in range(2))
        if random.random() < 0.4:  # so that some lanes are equal
            b = self.define(type, f"__builtin_shuffle({a}, {b}, " + type.like("i").literal(
                i + type.count * random.randrange(2) for i in range(type.count)) + ")")
        signed = type.like("i")
        if type.lane[0] == "i" and random.random() < 0.3:
            a = self.define(type, f"{a} >> 1")
            mask = self.define(signed, f"{a} {random.choice(['<', '<=', '>', '>='])} 0")
            return f"({mask} & {a}) | (~{mask} & -{a})"
        mask = self.define(signed, f"{a} {random.choice(['<', '<=', '>', '>=', '==', '!='])} {b}")
        a, b = random.choice([(a, b), (b, a), (self.operand(type), b)])
        return f"({type})(({mask} & ({signed}){a}) | (~{mask} & ({signed}){b}))"

    def shuffle(self, type):
        sources = [self.operand(type) for _ in range(random.randint(1, 2))]
        mask = type.like("u")
        indexes = self.operand(mask) if random.random() < 0.3 else mask.literal(
            shuffle_order(type.count, type.count, len(sources) * type.count))
        return f"__builtin_shuffle({', '.join(sources)}, {indexes})"

    def rearrangement(self, type):
        source = Vector(type.lane, random.choice(SIZES + [type.size] * 6))
        order = shuffle_order(type.count, source.count, 2 * source.count)
        return (f"__builtin_shufflevector({self.operand(source)}, {self.operand(source)}, "
                f"{', '.join(map(str, order))})")

    def conversion(self, type):
        source = random.choice([Vector(lane, type.count * width)
                                for lane, (_, width) in LANES.items()
                                if 4 <= type.count * width <= 64])
        if not source.is_floating or type.is_floating:
            converted = f"__builtin_convertvector({self.operand(source)}, {type})"
            if not type.is_floating:
                return converted
            self.define(type, converted)
            self.values[-1] = (Vector("u8", 0), self.values[-1][1])  # too large to go on with
            return self.operand(type)
        value = f"*(const {source}_anywhere *)({source.lane}s + {random.randrange(64)})"
        if type.lane[0] == "u":
            value = f"({value} + 50) * {4e7 if type.bits >= 32 else 2}f".replace("* 2f", "* 2")
        return f"__builtin_convertvector({value}, {type})"

    def lanes(self, type):
        vector = self.define(type, self.operand(type))

        def element():
            return random.choice([self.scalar(type), self.number(type),
                                  f"{vector}[{random.randrange(type.count)}]"])

        chance = random.random()
        if chance < 0.2:
            return type.literal([element()] * type.count)
        if chance < 0.5:
            return type.literal(element() for _ in range(random.choice([1, type.count])))
        for _ in range(random.randint(1, 3)):
            index = random.choice([random.randrange(type.count)] * 4 +
                                  [f"small[{random.randrange(64)}] & {type.count - 1}"])
            self.lines.append(f"    {vector}[{index}] = {element()};")
        return vector

    def copying(self, type):
        if type.is_floating:
            return self.lanes(type)
        other = Vector(random.choice(list(LANES)), random.choice(SIZES))
        source, target = self.define(other, self.operand(other)), self.define(type, self.operand(type))
        size = random.choice([min(type.size, other.size), 8, random.randint(1, 8)])
        self.lines.append(
            f"    __builtin_memcpy((char *)&{target} + {random.randint(0, type.size - size)}, "
            f"(char *)&{source} + {random.randint(0, other.size - size)}, {size});")
        return target

    def control(self, type):
        total = self.define(type, self.operand(type))
        step = random.choice([self.arithmetic, self.shuffle])(type)
        call = random.choice(["", "disturb();"])
        self.lines.append(f"    for (int i = 0; i < turns; i++) {{ {total} = small[i] > 0 ? "
                          f"{total} {'+' if type.is_floating else '^'} ({step}) : {step}; {call} }}")
        return total

    def text(self, name):
        size = random.choice(SIZES)
        steps = [self.arithmetic, self.division, self.shift, self.comparison, self.shuffle,
                 self.rearrangement, self.rearrangement, self.conversion, self.conversion,
                 self.lanes, self.copying, self.control]
        for _ in range(random.randint(1, 6)):
            type = Vector(random.choice(list(LANES)), size)
            self.define(type, random.choice(steps)(type))
        used = "\n".join(self.lines)
        for _, value in self.values:
            if used.count(value) == 1 or value == self.values[-1][1] or random.random() < 0.2:
                self.lines.append(f"    KEEP({value});")
        return f"__attribute__((noinline)) void {name}(void) {{\n" + "\n".join(self.lines) + "\n}"


random.seed(int(sys.argv[1]))
count = int(sys.argv[2])
for lane, (scalar, width) in LANES.items():
    for size in (size for size in (4, 8, 16, 32, 64) if size >= width):
        type = Vector(lane, size)
        print(f"typedef {scalar} {type} __attribute__((vector_size({size})));")
        print(f"typedef {type} {type}_anywhere __attribute__((aligned(1), may_alias));")
print("""int printf(const char *, ...);
unsigned char bytes[128], kept[4096], *next;
int small[64], turns = 3;
float f32s[80];
double f64s[80];
#define KEEP(v) { __typeof__(v) copy = v; __builtin_memcpy(next, &copy, sizeof v); next += sizeof v; }
__attribute__((noinline)) void disturb(void) { __asm__ volatile("xorps %%xmm1, %%xmm1" ::: "xmm1"); }""")
for number in range(count):
    print(Function().text(f"f{number}"))
print(f"void (*const functions[])(void) = {{{', '.join(f'f{i}' for i in range(count))}}};")
print("""int main(void) {
    unsigned state = 1;
    for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++) {
        for (int k = 0; k < 128; k++) {
            state = state * 1103515245 + 12345;
            bytes[k] = state >> 30 ? state >> 16 : (state >> 16 & 1) * 255;
            f32s[k % 80] = f64s[k % 80] = (small[k % 64] = (int)(state >> 8) % 100 - 50) + 0.25;
        }
        next = kept;
        functions[i]();
        unsigned long long sum = 0;
        while (next > kept)
            sum = (sum ^ *--next) * 1099511628211;
        printf("f%u %llx\\n", i, sum);
    }
}""")
