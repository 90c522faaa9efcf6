"""usage: random_files.py SEED. Writes a C program of several files into the current folder.

It prints a line for each file: its name, `object` or `member` (of an archive), and its options.
The files share a few names, which are static in some and global in others. Some definitions are
weak, common or aliases. Nothing is undefined, and no order of evaluation matters.
"""

import random
import sys
from dataclasses import dataclass, field

FILES, VARIABLES, FUNCTIONS = 6, 24, 40
TYPES = ["unsigned", "unsigned long", "unsigned char", "unsigned short"]
OPTIONS = ["-O2 -flto"] * 6 + ["-O2 -flto -g"] * 3 + [
    "-O1 -flto", "-Os -flto", "-O3 -flto", "-O2 -flto -fPIC", "-O2 -flto -fwrapv", "-O0 -flto", "-O2",
    "-O2 -flto -ffunction-sections -fdata-sections", "-O2 -flto -fvisibility=hidden -g1",
    "-O2 -flto -fstack-protector-all", "-O2 -flto -fno-builtin"]
PROLOGUE = """#include <stdarg.h>
#include <string.h>
typedef struct { unsigned long low; unsigned high[5]; } Wide;
typedef unsigned long Step(unsigned long);
extern unsigned long hash; extern int fuel; extern Wide wide;
"""


@dataclass(eq=False)
class Thing:
    name: str
    file: int
    is_static: bool
    kind: str  # of a variable: scalar, array, text or table; or function
    declaration: str = ""
    is_writable: bool = False
    parameters: list = field(default_factory=list)
    usual: list = field(default_factory=list)  # the arguments that most calls give it


class Program:
    def __init__(self):
        self.things = []
        self.texts = [[] for _ in range(FILES)]
        self.names = [{"main"} for _ in range(FILES)]  # that mean something in each file
        self.known = [set() for _ in range(FILES)]
        self.globals = set()

    def new_thing(self, kind):
        file, is_static = random.randrange(FILES), random.random() < 0.4
        name = f"name{random.randrange(30)}"
        while name in self.names[file] or (not is_static and name in self.globals):
            name += "x"
        thing = Thing(name, file, is_static, kind)
        self.names[file].add(name)
        self.known[file].add(thing)
        if not is_static:
            self.globals.add(name)
        return thing

    def pick(self, file, wanted):
        """Something that the file can name, which is declared there if need be; or None."""
        choices = [thing for thing in self.things if wanted(thing) and (
            thing in self.known[file] or not (thing.is_static or thing.name in self.names[file]))]
        thing = random.choice(choices) if choices else None
        if thing and thing not in self.known[file]:
            self.known[file].add(thing)
            self.names[file].add(thing.name)
            self.texts[file].append(f"extern {thing.declaration};")
        return thing

    def define(self, thing, rest, rival):
        """`rival` is the rest of a weak definition, which another file may have."""
        self.texts[thing.file].append(f"{'static ' * thing.is_static}{thing.declaration}{rest}")
        other = random.randrange(1, FILES)
        if not thing.is_static and thing.file == 0 and thing.name not in self.names[other] and rival:
            self.names[other].add(thing.name)
            self.known[other].add(thing)
            self.texts[other].append(f"__attribute__((weak)) {thing.declaration}{rival}")
        self.things.append(thing)

    def step(self, file):
        thing = self.pick(file, lambda thing: thing.parameters == ["unsigned long"])
        return thing.name if thing else "0"

    def add_variable(self):
        thing = self.new_thing(random.choice(["scalar"] * 3 + ["array", "text", "table"]))
        thing.is_writable = random.random() < 0.5 and thing.kind in ("scalar", "array")
        const = "const " * (not thing.is_writable and random.random() < 0.5)
        numbers = [str(random.randrange(200)) for _ in range(4)]
        if thing.kind == "scalar":
            thread = "_Thread_local " * (random.random() < 0.15)
            thing.declaration = f"{thread}{const}{random.choice(TYPES)} {thing.name}"
            is_common = not (thread or const or thing.is_static) and random.random() < 0.3
            self.define(thing, " __attribute__((common));" if is_common else f" = {numbers[0]};", " = 9;")
        elif thing.kind == "array":
            thing.declaration = f"{const}{random.choice(TYPES)} {thing.name}[4]"
            self.define(thing, f" = {{{', '.join(numbers)}}};", " = {7};")
        elif thing.kind == "text":
            thing.declaration = f"const char *{const}{thing.name}"
            self.define(thing, f' = "text {numbers[0]}";', ' = "rival";')
        else:
            thing.declaration = f"Step *{const}{thing.name}[2]"
            self.define(thing, f" = {{{self.step(thing.file)}, {self.step(thing.file)}}};", "")

    def value(self, file, locals_, depth=0):
        choice = random.random()
        if choice < 0.35 and depth < 3:
            left, right = (self.value(file, locals_, depth + 1) for _ in range(2))
            return f"((unsigned long){left} {random.choice(['+', '-', '*', '^', '|', '<', '=='])} {right})"
        thing = choice < 0.65 and self.pick(file, lambda thing: thing.kind in ("scalar", "array", "text"))
        if not thing:
            return random.choice(locals_ + [str(random.randrange(9))])
        index = f"[{self.value(file, locals_, 3)} & 3]" if depth < 3 else "[1]"
        return {"scalar": thing.name, "array": thing.name + index,
                "text": f"(strlen({thing.name}) + {thing.name}{index})"}[thing.kind]

    def argument(self, file, locals_, kind, usual):
        if kind == "Step *":
            return self.step(file)
        if kind == "Wide" and usual:
            return "wide"
        value = usual if usual and random.random() < 0.9 else self.value(file, locals_)
        return {"Wide": f"(Wide){{{value}, {{[3] = 5}}}}", "...": f"(unsigned long){value}"}.get(kind, value)

    def call(self, file, locals_, callee):
        arguments = (self.argument(file, locals_, *pair) for pair in zip(callee.parameters, callee.usual))
        return f"sum = {callee.name}({', '.join(arguments)}) + 3 * sum;"

    def statement(self, file, locals_, depth=0):
        choice = random.randrange(9 if depth < 2 else 6)
        value = self.value(file, locals_)
        if choice < 3 and (callee := self.pick(file, lambda thing: thing.kind == "function")):
            return self.call(file, locals_, callee)
        if choice == 3 and (target := self.pick(file, lambda thing: thing.is_writable)):
            return f"{target.name}{'[sum & 3]' * (target.kind == 'array')} += {value};"
        if choice == 4 and (table := self.pick(file, lambda thing: thing.kind == "table")):
            entry = f"{table.name}[{random.choice(['0', '1', 'sum & 1'])}]"
            return f"if ({entry} && fuel-- > 0) sum = {entry}({value});"
        if choice < 6:
            return random.choice([f"hash = hash * 31 + {value};", f"{{ static unsigned n; sum += n += {value}; }}"])
        inner = [self.statement(file, locals_, depth + 1) for _ in range(2)]
        return [f"if ({value} & 1) {{ {inner[0]} }} else {{ {inner[1]} }}",
                f"for (int i = 0; i < 2 && fuel-- > 0; i++) {{ {inner[0]} }}",
                f"switch ({value} & 7) {{ case 1: {inner[0]} break; case 4: {inner[1]} case 5: sum++; }}"][choice - 6]

    def add_function(self):
        thing = self.new_thing("function")
        thing.parameters = random.choice([["unsigned long"], random.choices(TYPES + ["Wide", "Step *"], k=3),
                                          ["unsigned long", "..."], random.choices(TYPES, k=8)])
        thing.usual = [random.choice(["", str(random.randrange(5))]) for _ in thing.parameters]
        listed, body, locals_ = [], ["unsigned long sum = 1;"], ["sum"]
        for number, kind in enumerate(thing.parameters):
            name = f"p{number}"
            listed.append(kind if kind == "..." else f"{kind} {name}")
            if kind == "...":
                body.append("va_list rest; va_start(rest, p0); sum += va_arg(rest, unsigned long); va_end(rest);")
            elif kind == "Step *":
                body.append(f"if ({name}) sum += {name}(2);")
            else:
                locals_.append(f"({name}.low + {name}.high[3])" if kind == "Wide" else name)
        body += [self.statement(thing.file, locals_) for _ in range(random.choice([0, 1, 1, 2, 4]))]
        body.append(f"return sum + {self.value(thing.file, locals_)};")
        guard = "if (fuel-- < 0) return 0;" * (len(body) > 4)
        attribute = random.choice([""] * 8 + ["noinline", "used", "cold"])
        thing.declaration = f"__attribute__(({attribute})) unsigned long {thing.name}({', '.join(listed)})"
        self.define(thing, " {\n    " + "\n    ".join([guard, *body]) + "\n}", " { return 11; }")
        if random.random() < 0.1:
            alias = Thing(f"alias{len(self.things)}", thing.file, False, "function", "", False,
                          thing.parameters, thing.usual)
            alias.declaration = f"unsigned long {alias.name}({', '.join(listed)})"
            self.known[alias.file].add(alias)
            self.define(alias, f' __attribute__((alias("{thing.name}")));', "")

    def add_main(self):
        for file in random.sample(range(FILES), 2):
            self.texts[file].append(f"__attribute__((constructor)) static void start(void) {{ hash = hash * 7 + {file}; }}")
        calls = [f"fuel = 300; {self.call(0, ['sum'], callee)} printf(\"%lx %lx\\n\", sum, hash);"
                 for _ in range(25) if (callee := self.pick(0, lambda thing: thing.kind == "function"))]
        self.texts[0].append("int printf(const char *, ...);\nunsigned long hash; int fuel; Wide wide = {3};\nint main(void) {\n    "
                             + "\n    ".join(["unsigned long sum = 0;", *calls]) + "\n}")


def main():
    random.seed(int(sys.argv[1]))
    program = Program()
    steps = [program.add_variable] * VARIABLES + [program.add_function] * FUNCTIONS
    for step in random.sample(steps, len(steps)):
        step()
    program.add_main()
    for file, text in enumerate(program.texts):
        with open(f"file{file}.c", "w") as out:
            out.write(PROLOGUE + "\n".join(text) + "\n")
        print(f"file{file}", "member" if file and random.random() < 0.4 else "object", random.choice(OPTIONS))


main()
