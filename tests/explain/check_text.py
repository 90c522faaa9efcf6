"""usage: check_text.py VIEW FILE ARGUMENT...

Compares the numbers in one of the plain-text views, saved in FILE, with the real files. Each
function below that main names is a VIEW, and its parameters are the arguments.
"""
import os
import re
import sys

from truth import Elf, check, check_sum, require_checks, show_size

BYTES = r"\[?[0-9a-f]{2}\]?(?: \[?[0-9a-f]{2}\]?)*"


def parse_bytes(text):
    return bytes.fromhex(re.sub(r"[][]", "", text))


def journey(text, folder):
    """mini-explain --line"""
    program = Elf(f"{folder}/a.out")
    for heading, path, body in re.findall(r"^(\w+): (.*)\n((?: .*\n)*)", text, re.M):
        path = path if heading == "Source" else f"{folder}/{path}"
        if heading == "Object":
            elf = Elf(path)
            for name, offset, code in re.findall(rf"^ +(\S+)\+(0x\w+) +({BYTES}) ", body, re.M):
                shown = parse_bytes(code)
                check("object", shown, elf.read(name, int(offset, 16), len(shown)))
                if "[" in code:
                    hole = int(offset, 16) + code.index("[") // 3
                    check("brackets", (name, hole) in elf.relocations, True, code)
        elif heading == "Executable":
            for address, code in re.findall(rf"^ +(0x\w+) +({BYTES}) ", body, re.M):
                shown = parse_bytes(code)
                check("program", shown, program.read_at(int(address, 16), len(shown)))
        else:
            with open(path, encoding="utf-8") as file:
                lines = file.readlines()
            for number, line in re.findall(r"^ +(\d+)  (.*)", body, re.M):
                check("text", line.split(), lines[int(number) - 1].split())
    for code, place, sum_text in re.findall(rf"final bytes +({BYTES}) at (\w+) .*\n +(.* = .*)", text):
        field = parse_bytes(code)
        check("field", field, program.read_at(int(place, 16), len(field)))
        check_sum(sum_text, field)
    for name, address in re.findall(r"definition +(\w+) at (0x\w+)", text):
        check("definition", {int(address, 16)}, program.addresses_of(name))
    require_checks("object", "brackets", "program", "text", "sum", "definition")


def chart(text, path):
    """mini-explain --chart, against a program or a copy of /proc/PID/maps"""
    if path.endswith("maps"):
        with open(path, encoding="utf-8") as maps:
            real = [(int(start, 16), int(end, 16), access) for start, end, access
                    in re.findall(r"^(\w{1,12})-(\w+) (...)", maps.read(), re.M)]
    else:
        real = [(each.address, each.address + each.size,
                 each.flags.lower().replace(" ", "-").replace("e", "x"))
                for each in Elf(path).segments if each.type == "LOAD"]
    shown = []
    box = r"(0x\w+) \+-+\+\n *[|:] .{9} [|:] (...) +(\S+ \w+) .*\n(?: *\|.*\n)* *(?=(0x\w+))"
    for end, access, size, start in re.findall(box, text):
        check("size", size, show_size(int(end, 16) - int(start, 16)))
        if access.strip():
            shown.insert(0, (int(start, 16), int(end, 16), access))
    check("regions", shown, real)
    used = sum(end - start for start, end, _ in real)
    check("share", re.search("In use: (.*)", text)[1],
          f"{show_size(used)} ({used:,} bytes) of 128 TiB, or 1 part in {2 ** 47 // used:,}")
    check("percentages", round(sum(map(float, re.findall(r"([\d.]+)%", text)))), 100)


def listing(text, path):
    """mini-as --encoding"""
    elf = Elf(path)
    for section, body in re.findall(r"^SECTION (.*)\n((?: .*\n)*)", text, re.M):
        statement = rf"^ *\d+ (\w{{4,}}) ({BYTES}).*\n((?: {{11}}.*\n)*)"
        for offset, code, rest in re.findall(statement, body, re.M):
            offset, shown = int(offset, 16), parse_bytes(code)
            if elf.sections[section].type != "NOBITS":
                check("bytes", shown, elf.read(section, offset, len(shown)))
            parts = re.findall(rf"^ +({BYTES})  +([A-Za-z]+) *(.*)", rest, re.M)
            if parts:
                check("parts", b"".join(parse_bytes(part[0]) for part in parts),
                      elf.instructions[section, offset])
            for code, name, meaning in parts:
                check_part(elf.relocations.get((section, offset)), parse_bytes(code), name, meaning)
                offset += len(parse_bytes(code))
    require_checks("bytes", "parts", "hole", "number", "bits")


def check_part(relocation, code, name, meaning):
    if relocation:
        check("hole", meaning,
              f"for the linker: {relocation.type} {relocation.symbol}{relocation.addend:+}")
    elif name in ("displacement", "immediate"):
        check("number", int(meaning), int.from_bytes(code, "little", signed=True))
    elif name in ("REX", "ModRM", "SIB"):
        bits = "".join(re.findall(r"=([01]+)", meaning))
        check("bits", bits, f"{code[0]:08b}"[-len(bits):])


def link_map(text, path):
    """mini-ld -Map"""
    program, body = Elf(path), text[text.index("Linker script and memory map"):]
    for name, address, size in re.findall(r"^(\S+)\s+(0x\w+) +(0x\w+)$", body, re.M):
        real = program.sections[name]
        check("output", (int(address, 16), int(size, 16)), (real.address, real.size))
    for name, size, file in re.findall(r"^ (\.text|\.data)\s+0x\w+ +(0x\w+) (.*\.o)$", body, re.M):
        check("input", int(size, 16), Elf(file).sections[name].size)
    for address, name in re.findall(r"^ {16}(0x\w+) {16}(\w+)(?: \(local\))?$", body, re.M):
        check("symbol", int(address, 16) in program.addresses_of(name), True, name)
    require_checks("output", "input", "symbol")


def arithmetic(text, path):
    """mini-ld --print-relocations"""
    program = Elf(path)
    line = rf"^(\S+) (\S+)\+(0x\w+) (\w+) (\S+): (.* = .*); ({BYTES}) at (0x\w+)"
    for file, section, offset, kind, symbol, sum_text, code, place in re.findall(line, text, re.M):
        field = parse_bytes(code)
        check("field", field, program.read_at(int(place, 16), len(field)))
        terms, _ = check_sum(sum_text, field)
        if os.path.exists(file):
            check("relocation", (kind, symbol, terms["A"]),
                  Elf(file).relocations[section, int(offset, 16)])
        if "S" in terms and not symbol.startswith("."):
            check("symbol", terms["S"] in program.addresses_of(symbol), True, symbol)
    require_checks("field", "relocation", "symbol")


def tokens(text):
    """mini-cc1 -fdump-tokens, for a file that uses no macros"""
    for path, line, column, spelling in re.findall(r"^(.*):(\d+):(\d+)\t.*\t(.+)", text, re.M):
        with open(path, encoding="utf-8") as file:
            rest = file.readlines()[int(line) - 1][int(column) - 1:]
        check("token", spelling, rest[:len(spelling)])
    require_checks("token")


def comments(text):
    """mini-cc1 -fverbose-asm"""
    for path, line, source in re.findall(r"^## (.*?):(\d+): (.*)", text, re.M):
        with open(path, encoding="utf-8") as file:
            check("comment", source, file.read().splitlines()[int(line) - 1])
    require_checks("comment")


def main(view, path, *arguments):
    views = journey, chart, listing, link_map, arithmetic, tokens, comments
    with open(path, encoding="utf-8") as file:
        {each.__name__: each for each in views}[view](file.read(), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
