"""What GNU's tools, and the bytes themselves, say about an ELF file.

The checkers beside this file compare every number that one of our views shows with these.
"""
import collections
import functools
import re
import subprocess
import sys

Section = collections.namedtuple("Section", "name type address offset size flags")
Segment = collections.namedtuple("Segment", "type offset address file_size size flags")
Relocation = collections.namedtuple("Relocation", "type symbol addend")

checked = collections.Counter()


def check(kind, actual, expected, context=""):
    """Counts one comparison, and ends the program if it fails."""
    checked[kind] += 1
    if actual != expected:
        sys.exit(f"{kind}: {actual!r} is shown, but it is {expected!r}; {context}")


def require_checks(*kinds):
    """A checker that found nothing to compare has not passed."""
    missing = [kind for kind in kinds if not checked[kind]]
    if missing:
        sys.exit(f"nothing was checked of: {', '.join(missing)}")


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True,
                          errors="replace").stdout


def from_hex(*texts):
    return [int(text, 16) for text in texts]


class Elf:
    def __init__(self, path):
        self.path = path
        with open(path, "rb") as file:
            self.bytes = file.read()
        row = r"^ *\[ *[1-9]\d*\] (\S+) +(\S+) +(\w{16}) (\w+) (\w+) \w+ +([A-Za-z]*) "
        self.sections = {
            name: Section(name, kind, *from_hex(address, offset, size), flags)
            for name, kind, address, offset, size, flags
            in re.findall(row, run("readelf", "-SW", path), re.M)}

    @functools.cached_property
    def segments(self):
        row = r"^  (\w+) +0x(\w+) 0x(\w+) 0x\w+ 0x(\w+) 0x(\w+) (...) "
        return [Segment(kind, *from_hex(*numbers), flags) for kind, *numbers, flags
                in re.findall(row, run("readelf", "-lW", self.path), re.M)]

    @functools.cached_property
    def symbols(self):
        """From a name to the set of its (letter, value) pairs; statics may share a name."""
        found = collections.defaultdict(set)
        for value, letter, name in re.findall(r"^(.{16}) (.) ([^@\n]+)", run("nm", self.path), re.M):
            found[name].add((letter, int(value.strip() or "0", 16)))
        return found

    def addresses_of(self, name):
        return {value for _, value in self.symbols.get(name, ())}

    @functools.cached_property
    def relocations(self):
        """From (the section that is patched, offset) to a Relocation."""
        found = {}
        for table in run("readelf", "-rW", self.path).split("Relocation section '.rela")[1:]:
            row = r"^(\w{16}) +\w+ (R_\w+) +(?:\S+ +([^@\s]+)\S* ([-+]) )?(\w+)$"
            for offset, kind, symbol, sign, addend in re.findall(row, table, re.M):
                place = table[:table.index("'")], int(offset, 16)
                found[place] = Relocation(kind, symbol, int(sign + addend, 16))
        return found

    def patch_at(self, address):
        """The relocation that the loader applies there, or None."""
        return next((self.relocations[table, address] for table in (".dyn", ".plt", ".iplt")
                     if (table, address) in self.relocations), None)

    def section_at(self, address):
        return next(section for section in self.sections.values()
                    if "A" in section.flags and section.name != ".tbss"
                    and 0 <= address - section.address < section.size)

    def read(self, section_name, offset, size):
        start = self.sections[section_name].offset + offset
        return self.bytes[start:start + size]

    def read_at(self, address, size):
        section = self.section_at(address)
        return self.read(section.name, address - section.address, size)

    @functools.cached_property
    def instructions(self):
        """From (section, offset) to the bytes of the instruction that starts there."""
        found = {}
        for part in run("objdump", "-dwz", self.path).split("Disassembly of section ")[1:]:
            for offset, code in re.findall(r"^ *(\w+):\t([0-9a-f ]+)\t", part, re.M):
                found[part[:part.index(":")], int(offset, 16)] = bytes.fromhex(code)
        return found


def check_sum(text, field):
    """For "S + A - P = 0x113d - 4 - 0x10bd = 0x7c". Gives each letter's value, and the result."""
    letters, terms, result = text.split(" = ")
    numbers = [int(term.replace(" ", ""), 0) for term in re.findall(r"(?:[-+] )?\w+", terms)]
    check("sum", int(result, 0), sum(numbers), text)
    if field is not None:
        check("sum's bytes", field, (sum(numbers) % 256 ** len(field)).to_bytes(len(field), "little"))
    names = re.findall(r"([-+] )?(\w+)", letters)
    return {name: -number if sign == "- " else number
            for (sign, name), number in zip(names, numbers)}, int(result, 0)


def show_size(size):
    for unit in "B", "KiB", "MiB", "GiB", "TiB":
        if size < 1024:
            return f"{size:.{0 if size == int(size) else 1}f} {unit}"
        size /= 1024
    raise ValueError(size)
