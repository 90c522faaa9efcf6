#!/usr/bin/env python3
"""Assemble every form of the instruction table with mini-as and with GNU as, and compare. Then do
the same with the two disassemblers, for the forms that VEX, XOP and EVEX encode.

usage: forms.py att|intel 64|32|16|16gcc TABLE.c...

The tables are read through the C preprocessor. Their notation is interpreted here afresh, and only
as far as is needed to invent operands: every encoding comes from the two assemblers.
"""
import itertools
import random
import re
import subprocess
import sys
from pathlib import Path

SAMPLES = 6  # of each form; but of those that are a comparison's name for another, one
MODE = sys.argv[2]
WIDE = MODE == "64"
ADDRESS = int(MODE[:2]) // 8  # the usual size of one
SLOT = 16  # bytes that each instruction is padded to
ROOT = Path(__file__).resolve().parents[2]

GENERAL = {
    1: "al cl dl bl spl bpl sil dil".split() + [f"r{n}b" for n in range(8, 16)],
    2: "ax cx dx bx sp bp si di".split() + [f"r{n}w" for n in range(8, 16)],
    4: "eax ecx edx ebx esp ebp esi edi".split() + [f"r{n}d" for n in range(8, 16)],
    8: "rax rcx rdx rbx rsp rbp rsi rdi".split() + [f"r{n}" for n in range(8, 16)],
}
OTHER_REGISTERS = {
    "S": ["es", "ss", "ds", "fs", "gs"], "C": ["cr0", "cr3", "cr4", "cr8"], "D": ["dr0", "dr7"],
    "T": [f"st({n})" for n in range(8)], **dict.fromkeys("PQN", [f"mm{n}" for n in range(8)]),
}
if not WIDE:
    GENERAL = {1: "al cl dl bl ah ch dh bh".split(), 2: GENERAL[2][:8], 4: GENERAL[4][:8]}
    OTHER_REGISTERS["C"].remove("cr8")
SHORT_ADDRESSES = [("bx", "si"), ("bx", "di"), ("bp", "si"), ("bp", "di"), ("si", None), ("di", None), ("bp", None),
                   ("bx", None)]
FIXED = "ES CS SS DS CL DX EBX ECX EDX RBX RCX RDX FS GS ST XMM0".split()
SIZES = {"": 0, "b": 1, "s": 1, "n": 1, "w": 2, "d": 4, "p": 6, "q": 8, "t": 10, "dq": 16, "qq": 32,
         "a": 8 if WIDE else 4}
POINTERS = {1: "BYTE", 2: "WORD", 4: "DWORD", 6: "FWORD", 8: "QWORD", 10: "TBYTE", 16: "XMMWORD", 32: "YMMWORD",
            64: "ZMMWORD"}
BANKS = {"k": ("k", 8), "t": ("tmm", 8), "b": ("bnd", 4)}
ROUNDINGS = ["{rn-sae}", "{rd-sae}", "{ru-sae}", "{rz-sae}"]
SUFFIXES = {1: "b", 2: "w", 4: "l", 8: "q"}
DISPLACEMENTS = [0, 0, 1, -1, 127, 128, -128, -129, 0x12345678, -0x80000000]
DISPLACEMENTS += [sign * 128 * 2**n + step for n in range(7) for sign, step in [(1, 0), (1, -2**n), (-1, 0)]]


def read_rows(tables):
    text = subprocess.check_output(["gcc", "-E", "-P", f"-I{ROOT}", *tables], text=True)
    field = r'((?:\s*"[^"]*")+)'  # strings side by side
    rows = [[field.strip()[1:-1] for field in row]
            for row in re.findall(rf"\{{{field},{field},{field}\s*\}}", text)]
    return [[re.sub(r'"\s*"', "", field) for field in row] for row in rows if row[0]]


class Form:
    """One row at one operand size and vector size."""

    def __init__(self, name, operands, words, size, vector, scheme=""):
        self.name, self.words, self.size, self.vector = name, words, size, vector
        self.operands, self.scheme = operands, scheme

    def size_of(self, letters):
        if letters == "r":
            return random.choice([4, 8 if WIDE else 4])
        parts = {"x": 1, "h": 2, "f": 4, "e": 8}
        if letters in parts:
            return self.vector // parts[letters]
        return {"v": self.size, "y": self.size, "z": min(self.size, 4), **SIZES}[letters]

    def suffix(self):
        if not WIDE and re.fullmatch("sysexit|xbegin|v?pcmpestr.", self.name):
            return ""
        given = [word[1:] for word in self.words if word.startswith("=")]
        if given == ["xy"]:
            return "" if not self.name.startswith("v") else {16: "x", 32: "y", 64: "z" * ("Vh" not in self.operands)}[self.vector]
        if given:
            return given[0].strip("-")
        general = [SIZES[operand[1:]] for operand in self.operands
                   if operand[0] in "AEGORXYZ" and operand[1:] in SIZES]
        return SUFFIXES.get(self.size or (general or [0])[0], "")


def forms_of(name, operands, encoding):
    words, listed = encoding.split(), operands.split(",") if operands else []
    sizes = ([8, 2] if "d64" in words else [2, 4, 8] if "sized" in words or "v" in operands
             else [4, 8] if "y" in operands else [2, 4] if "z" in operands else [0])
    if not WIDE:
        sizes = [4, 2] if "d64" in words else [size for size in sizes if size != 8]
    needs_rex = "w" in words and not re.search("vex|avx|bcst", encoding)
    if ("not64" in words or "a16" in words) if WIDE else (
            "only64" in words or needs_rex or re.search(r"\b([ABEGRZ]q|R[BC]X)\b|\bt[A-Z]", operands)):
        return
    plain = [operand for operand in listed if operand[0] != "H"]
    has_evex = re.search("evex|bcst", encoding)
    vectors = ([64] if "512" in words else [32, 64] if "256+" in words
               else [16, 32, 64] if re.search("[xh]", operands) else [16])
    for size in sizes:
        for vector in vectors:
            if vector < 64 and ("vex" in words or "avx" in words):
                yield Form("v" * ("avx" in words) + name, listed, words, size, vector, "vex")
            if has_evex:
                yield Form("v" * ("avx" in words) + name, listed, words, size, vector, "evex")
        if "avx" in words or not (has_evex or "vex" in words):
            yield Form(name, plain, words, size, 16)
    if "mmx" in words:
        twins = [{"V": "P", "W": "Qq", "U": "N"}.get(operand[0], operand) for operand in plain]
        yield Form(name, twins, words, 0, 16)


class Writer:
    """Invents operands, and spells them in one syntax."""

    def __init__(self, is_intel):
        self.is_intel = is_intel

    def register(self, name):
        return name if self.is_intel else "%" + name

    def number(self, value):
        return str(value) if self.is_intel else f"${value}"

    def address(self, size, base=None, index=None, scale=1, displacement=0, segment=None):
        prefix = f"{self.register(segment)}:" if segment else ""
        if self.is_intel:
            terms = [base, index and (f"{index}*{scale}" if scale else index), str(displacement)]
            pointer = f"{POINTERS[size]} PTR " if size else ""
            return f"{pointer}{prefix}[{'+'.join(filter(None, terms))}]"
        registers = (f"%{base}" if base else "") + (f",%{index}" + f",{scale}" * bool(scale) if index else "")
        return f"{prefix}{displacement}" + (f"({registers})" if registers else "")

    def memory(self, form, size, index=None):
        width = random.choice([8, 8, 8, 4] if WIDE else [4] if index else [4, 2])
        if "addressed" in form.words:
            width = 4 if "a32" in form.words else 2 if "a16" in form.words else ADDRESS
        if width == 2:
            return self.address(size, *random.choice(SHORT_ADDRESSES), None,
                                random.choice([0, 0, 1, -128, 128, 256, 0x7fff, 0xfffe]),
                                random.choice([None] * 9 + ["fs", "ds", "ss"]))
        registers = GENERAL[width]
        may_be_relative = WIDE and not (index or {"sib", "addressed"} & set(form.words))
        base = random.choice(registers + [None, None, "rip" if may_be_relative else None])
        if not index and base != "rip" and random.random() < 0.5 and form.name not in ("bndldx", "bndstx"):
            index = random.choice(registers[:4] + registers[5:])
        if ADDRESS == 2 and index and "mm" in index:  # with no base, GNU as takes it for 16 bits
            base = base or "ebx"
        if not (WIDE or base or index):
            return self.address(size, displacement=0x1234, segment="ds")
        if "Id" in form.operands:  # a segment too would make it too long
            return self.address(size, base or registers[3], index)
        # With no segment, GNU as takes Intel's [8]{k1} for a number.
        may_be_bare = base or index or form.scheme != "evex"
        return self.address(size, base, index, random.choice([1, 2, 4, 8]), random.choice(DISPLACEMENTS),
                            random.choice([None] * (9 if may_be_bare else 0) + ["fs", "ds"]))

    def immediate(self, form, letter, size):
        if letter == "n":
            return self.number(random.randrange(16))
        top = 1 << 8 * size
        values = [0, 1, 127, top // 2 - 1]
        if letter in "szq":
            values += [-1, -128, -top // 2]
        if letter != "s" and form.size != 8:
            values += [top // 2, top - 1]
        return self.number(random.choice(values))

    def operand(self, form, text, vectors, tiles):
        if text in FIXED:
            return self.register(text.lower())
        if text.isdigit():
            return self.number(text)
        if text[0] in BANKS:
            family, count = BANKS[text[0]]
            if text[1] == "E" and random.random() < 0.5:
                return self.memory(form, SIZES[text[2:]])
            return self.register(f"{family}{tiles.pop() if family == 'tmm' else random.randrange(count)}")
        kind, size = text[0], form.size_of(text[1:])
        if kind == "I":
            return self.immediate(form, text[1], size)
        if kind == "J":
            return random.choice([".", ".+100", ".-100"])
        if form.name == "xlat":
            return self.address(size, GENERAL[ADDRESS][3])
        if kind in "XY":
            return self.address(size, GENERAL[ADDRESS][6 if kind == "X" else 7], segment="es" * (kind == "Y"))
        if kind == "O":
            return self.address(size, displacement=0x1122334455667788 if WIDE else 0x1234)
        if kind == "M" or (kind in "EWQ" and random.random() < 0.5):
            element = next((int(word[4:]) for word in form.words if word.startswith("bcst")), 0)
            if form.scheme == "evex" and element and random.random() < 0.5:
                return f"{self.memory(form, element)}{{1to{size // element}}}"
            return self.memory(form, size)
        if kind in OTHER_REGISTERS:
            return self.register(random.choice(OTHER_REGISTERS[kind]))
        if kind in "VHWULK":
            name = f"{'xyz'[size // 32]}mm{vectors.pop()}"
            return self.memory(form, 0, name) if kind == "K" else self.register(name)
        return self.register(GENERAL[size][0] if kind == "A" else random.choice(GENERAL[size]))

    def decorate(self, form, operands):
        """Adds a mask and a rounding, some of the time."""
        gathers = any(text[0] == "K" for text in form.operands)
        if gathers or ("nomask" not in form.words and random.random() < 0.5):
            may_zero = not gathers and re.fullmatch(r"%?.mm\d+", operands[0])
            operands[0] += f"{{{self.register(f'k{random.randrange(1, 8)}')}}}"
            operands[0] += random.choice(["", "{z}"]) if may_zero else ""
        choices = (ROUNDINGS if "er" in form.words or ("er.w1" in form.words and form.size == 8)
                   else ["{sae}"] if "sae" in form.words else [])
        in_registers = all(re.match(r"%?[a-z]\w+(\{|$)", operand) or text[0] == "I"
                           for operand, text in zip(operands, form.operands))
        if choices and in_registers and (form.vector == 64 or "lig" in form.words) and random.random() < 0.7:
            place = len(operands) - (form.operands[-1] in ("Ib", "Ey"))
            operands.insert(place, random.choice(choices))

    def instruction(self, form):
        vectors = random.sample(range(8 if not WIDE else 32 if form.scheme == "evex" and random.random() < 0.7 else 16), 4)
        tiles = random.sample(range(8), 3)
        operands = [self.operand(form, text, vectors, tiles) for text in form.operands]
        if form.scheme == "evex":
            self.decorate(form, operands)
        lock = "lock " if "lock" in form.words and re.search(r"[(\[]", "".join(operands)) else ""
        preferences = {"": ["", lock], "evex": ["", "{evex} " * ("sae}" not in "".join(operands))],
                       "vex": ["{vex} "] if "marked" in form.words else ["", "", "", "{vex3} "]}
        name = random.choice(preferences[form.scheme]) + form.name
        if self.is_intel:
            is_bare = all(text[0] == "I" or text in FIXED for text in form.operands)
            if is_bare and (form.size or "rep" in form.words):
                name += form.suffix().replace("l", "d" if "rep" in form.words or ADDRESS == 2 else "")
            if form.operands == ["Iz", "Iw"]:  # a far address
                operands.reverse()
            return f"{name} {', '.join(operands)}"
        if "branch" in form.words and form.operands[0][0] not in "IJ":
            operands[0] = "*" + operands[0]
        if "ordered" not in form.words:
            operands.reverse()
        suffix = "" if "{1to" in "".join(operands) else form.suffix()
        return f"{name}{suffix} {', '.join(operands)}"


def is_disputed(form, is_intel):
    """Releases of GNU as disagree on these, so disputed-spellings.sh gives their bytes."""
    is_bare_arithmetic = not form.operands and re.fullmatch("f(add|mul|subr?|divr?)", form.name)
    return (form.name in ("lar", "lsl") and form.size == 8) or (is_intel and is_bare_arithmetic)


def is_beyond_gnu(form, is_intel):
    """Forms outside 64-bit mode that GNU as refuses or gets wrong, or that these operands cannot select."""
    is_far = form.name in ("jmp", "call") and form.operands[0] in ("Mz", "Mp")
    return not WIDE and (
        (ADDRESS == 2 and form.name.startswith("bnd")) or re.match("sysexitd|encodekey", form.name)
        or (form.name == "xbegin" and form.size != ADDRESS)
        or (is_intel and MODE == "16gcc" and form.operands == ["Ez"])  # it takes DWORD PTR for far
        or (MODE == "16gcc" and form.name == "push" and form.operands[0][0] == "I")  # and cuts numbers short
        or (is_far and (form.operands == ["Mz"] or MODE == "16gcc"))
        or (is_intel and form.operands == ["Iz", "Iw"] and form.size != ADDRESS))


def assemble(program, source):
    result = subprocess.run([program, "--64" if WIDE else "--32", "-W", source, "-o", "forms.o"], stderr=subprocess.PIPE, text=True)
    if result.returncode:
        lines = Path(source).read_text().split("\n")
        for number, message in re.findall(r"(?m)^\S+?:(\d+):(.*)", result.stderr)[:60]:
            print(f"{program}: {lines[int(number) - 1]}:{message}")
        sys.exit(1)
    subprocess.check_call(["objcopy", "-O", "binary", "-j", ".text", "forms.o", "forms.bin"])
    return Path("forms.bin").read_bytes()


def is_respelt(form):
    """Releases of objdump disagree on these, so objdump-opcodes.sh gives their text."""
    return form.name.endswith("xadd")


def disassemble(program, is_intel):
    """The text at each address of the last object."""
    listing = subprocess.check_output([program, "-dw", "--no-show-raw-insn", "-M", "intel" if is_intel else "att",
                                       *["-M", "i8086"] * (ADDRESS == 2), "forms.o"], text=True)
    if " 2.40" not in subprocess.check_output(["objdump", "--version"], text=True):
        listing = listing.replace("{evex} ", "")  # later releases mark slightly different forms
    return {int(address, 16): text for address, text in re.findall(r"(?m)^ *(\w*0):\t(.*)", listing)}


def main():
    syntax, _, *tables = sys.argv[1:]
    random.seed(1)
    writer, other = Writer(syntax == "intel"), "att" if syntax == "intel" else "intel"
    forms = itertools.chain.from_iterable(forms_of(*row) for row in read_rows(tables))
    lines = {writer.instruction(form): form for form in forms
             if other not in form.words and not is_disputed(form, writer.is_intel)
             and not is_beyond_gnu(form, writer.is_intel)
             for _ in range(1 if re.match("vp?c[om].*[a-z]{4}", form.name) else SAMPLES)}
    heading = f".code{MODE}; .arch .mpx; " + ".intel_syntax noprefix" * writer.is_intel + "\n"
    Path("forms.s").write_text(heading + "".join(f"{line}; .balign {SLOT}, 0xcc\n" for line in lines))
    wanted, got = assemble("as", "forms.s"), assemble("mini-as", "forms.s")
    for line, start in zip(lines, itertools.count(0, SLOT)):
        a, b = (code[start:start + SLOT].rstrip(b"\xcc").hex(" ") for code in (wanted, got))
        if a != b:
            print(f"{line}: GNU as gives {a}, and mini-as {b}")
    print(len(lines), "instructions")
    texts = [disassemble(program, writer.is_intel) for program in ("objdump", "mini-objdump")]
    faults = [f"{line}: objdump gives {texts[0][start]}, and mini-objdump {texts[1].get(start)}"
              for line, start in zip(lines, itertools.count(0, SLOT))
              if lines[line].scheme and not is_respelt(lines[line]) and texts[0][start] != texts[1].get(start)]
    print(*faults[:200], sep="\n")
    sys.exit(wanted != got or bool(faults))


main()
