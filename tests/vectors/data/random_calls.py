"""usage: random_calls.py SEED COUNT

Prints a program that passes vectors, and structs and unions of them, through COUNT random
signatures. With -DCALLER it is the half that calls, and without it the half that is called. Each
half prints what it was given.
"""
import random
import sys

random.seed(int(sys.argv[1]))
count = int(sys.argv[2])
print("""#include <stdarg.h>
int printf(const char *, ...);
static void show(const void *object, unsigned size) {
    unsigned sum = 0;
    for (unsigned i = 0; i < size; i++)
        sum = sum * 31 + ((const unsigned char *)object)[i];
    printf(" %x", sum);
}
static void fill(void *object, unsigned size, unsigned seed) {
    for (unsigned i = 0; i < size; i++)
        ((unsigned char *)object)[i] = (seed * 7 + i * 5) % 61;
}""")

sizes = {}
for lane in ("char", "int", "long", "float", "double"):
    for size in (8, 16, 32, 64):
        sizes[f"{lane}{size}"] = size
        print(f"typedef {lane} {lane}{size} __attribute__((vector_size({size})));")
vectors = list(sizes)
sizes.update({"int": 4, "long": 8, "double": 8})

# None of these has padding, whose bytes need not arrive.
for number in range(30):
    first = random.choice(vectors * 2 + [name for name in sizes if name[0] == "r"])
    shape = random.randrange(5)
    second = random.choice([name for name, size in sizes.items()
                            if size == sizes[first] or (shape == 4 and size < sizes[first])])
    print("typedef", [f"struct {{ {first} a; }}", f"struct {{ {first} a[1]; }}",
                      f"struct {{ {first} a; {second} b; }}", f"union {{ {first} a; {second} b; }}",
                      f"union {{ {second} b; {first} a; }}"][shape], f"record{number};")
    sizes[f"record{number}"] = sizes[first] * (2 if shape == 2 else 1)

callers, callees = [], []
for number in range(count):
    result, *types = random.choices(list(sizes) + ["int", "double"] * 4, k=random.randint(2, 14))
    named = random.choice([len(types)] * 3 + [random.randint(1, len(types))])
    # gcc 12 cannot take a union with a wide vector in it from `...`.
    types[named:] = [type if sizes[type] <= 16 or type in vectors else "int" for type in types[named:]]
    parameters = [f"{type} a{i}" for i, type in enumerate(types[:named])]
    heading = f"{result} f{number}({', '.join(parameters + ['...'] * (named < len(types)))})"
    print(heading + ";")
    body = "".join(f" show(&a{i}, sizeof a{i});" for i in range(named))
    if named < len(types):
        body += f" va_list list; va_start(list, a{named - 1});"
        body += "".join(f" {{ {type} a = va_arg(list, {type}); show(&a, sizeof a); }}"
                        for type in types[named:]) + " va_end(list);"
    callees.append(f"{heading} {{{body} {result} r; fill(&r, sizeof r, {number}); return r; }}")
    callers.append(
        f"static void call{number}(void) {{" +
        "".join(f" {type} a{i}; fill(&a{i}, sizeof a{i}, {i});" for i, type in enumerate(types)) +
        f" {result} r = f{number}({', '.join(f'a{i}' for i in range(len(types)))});"
        f' show(&r, sizeof r); printf(" f{number}\\n"); }}')

print("#ifdef CALLER", *callers, sep="\n")
print("int main(void) {", *(f"call{number}();" for number in range(count)), "}")
print("#else", *callees, "#endif", sep="\n")
