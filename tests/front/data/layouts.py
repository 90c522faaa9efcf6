"""usage: layouts.py SEED [i386]. Writes a program that prints where the members of random structs lie."""
import random
import sys

pick = random.Random(int(sys.argv[1]))
WIDTHS = {"char": 8, "unsigned char": 8, "short": 16, "int": 32, "unsigned": 32, "long": 64,
          "_Bool": 1, "__int128": 128}
if sys.argv[2:]:
    del WIDTHS["__int128"]
    WIDTHS.update({"long": 32, "long long": 64})
types = [*WIDTHS, "float", "double", "long double", "void *", "tight", "loose"]
checks = []


def attribute(*choices):
    return f"__attribute__(({pick.choice(choices)}))" if pick.random() < 0.15 else ""


def member(record, name, is_microsoft):
    extra = attribute("packed", *([] if is_microsoft else ["aligned(2)", "aligned(16)"]))
    if pick.random() < 0.4:
        checks.append(f'printf("{record} {name} %zu\\n", __builtin_offsetof({record}, {name}));')
        return f"{pick.choice(types)} {name} {extra};"
    base = pick.choice(list(WIDTHS))
    width = pick.choice([0, pick.randint(1, WIDTHS[base]), pick.randint(1, min(9, WIDTHS[base]))])
    if not width or pick.random() < 0.15:
        return f"{base} : {width} {extra};"
    checks.append(f'{{ static {record} v = {{.{name} = -1}}; show("{record} {name}", &v, sizeof v); }}')
    return f"{base} {name} : {width} {extra};"


print("""int printf(const char *, ...);
typedef int tight __attribute__((aligned(8)));
typedef long loose __attribute__((aligned(2)));
static void show(const char *name, const void *object, unsigned long size) {
    printf("%s ", name);
    for (const unsigned char *byte = object; size--;) printf("%02x", *byte++);
    printf("\\n");
}""")
for number in range(300):
    record = f"{pick.choice(['struct'] * 4 + ['union'])} s{number}"
    is_microsoft = pick.random() < 0.15
    members = [member(record, f"m{i}", is_microsoft) for i in range(pick.randint(1, 7))]
    print(f"#pragma pack({pick.choice([''] * 6 + [1, 2, 4, 8])})")
    print(record, "{", *members, "}", attribute("packed", "aligned(8)"),
          "__attribute__((ms_struct));" if is_microsoft else ";")
    checks.append(f'printf("{record} %zu %zu\\n", sizeof({record}), _Alignof({record}));')
    if pick.random() < 0.1:
        types.append(record)
print("int main(void) {", *checks, "}", sep="\n")
