"""usage: initializers.py SEED. Writes a program that prints what random initialisers store.

They leave out braces, go back with designators, and override one another."""
import random
import sys

pick = random.Random(int(sys.argv[1]))


class Scalar:
    def __init__(self):
        self.text = pick.choice(["char", "short", "int", "long"])

    def declare(self, name):
        return f"{self.text} {name}"

    def leaves(self, path):
        return [path]


class Array:
    def __init__(self, depth):
        self.element, self.length = make_type(depth), pick.randint(1, 4)

    def declare(self, name):
        return self.element.declare(f"{name}[{self.length}]")

    def designate(self):
        first = pick.randrange(self.length)
        last = pick.randrange(first, self.length)
        return f"[{first} ... {last}]" if pick.random() < 0.2 else f"[{first}]", self.element

    def leaves(self, path):
        return [leaf for i in range(self.length) for leaf in self.element.leaves(f"{path}[{i}]")]


class Struct:
    def __init__(self, depth):
        self.members = [make_type(depth) for _ in range(pick.randint(1, 3))]

    def declare(self, name):
        fields = [member.declare(f"m{i}") + (" : 7;" if isinstance(member, Scalar) and i else ";")
                  for i, member in enumerate(self.members)]
        return f"struct {{ {' '.join(fields)} }} {name}"

    def designate(self):
        index = pick.randrange(len(self.members))
        return f".m{index}", self.members[index]

    def leaves(self, path):
        return [leaf for i, member in enumerate(self.members) for leaf in member.leaves(f"{path}.m{i}")]


def make_type(depth):
    return Scalar() if not depth or pick.random() < 0.3 else pick.choice([Array, Struct])(depth - 1)


def value(target):
    is_text = isinstance(target, Array) and getattr(target.element, "text", "") == "char"
    if is_text and pick.random() < 0.7:
        return '"' + "wxyz"[:pick.randint(0, target.length)] + '"'
    if isinstance(target, Scalar) or pick.random() < 0.4:
        return str(pick.randint(1, 60))
    return braces(target)


def braces(aggregate):
    parts = []
    for _ in range(pick.randint(1, 5)):
        designators, target = "", aggregate
        while not isinstance(target, Scalar) and pick.random() < 0.65:
            designator, target = target.designate()
            designators += designator
        parts.append(f"{designators} = {value(target)}" if designators else str(pick.randint(1, 60)))
    return "{" + ", ".join(parts) + "}"


print("int printf(const char *, ...);\nint main(void) {")
for number in range(200):
    aggregate = pick.choice([Array, Struct])(2)
    print("{", pick.choice(["static", ""]), aggregate.declare("v"), "=", braces(aggregate) + ";")
    leaves = aggregate.leaves("(int)v")
    print(f'printf("{number}:{" %d" * len(leaves)}\\n", {", ".join(leaves)}); }}')
print("}")
