"""usage: opcodes.py BITS OBJDUMP_OPTION...

Disassembles a sample of every x86 opcode, under each prefix that can select it, with GNU's objdump
and with ours. Where both see an instruction the texts must be equal. They may disagree on which
encodings are invalid. Ours must know every mnemonic that binutils 2.40 does.
"""
import itertools
import re
import subprocess
import sys

BITS, OPTIONS = sys.argv[1], sys.argv[2:]
OPCODES = range(256)
# Two registers, then memory with an index and a short displacement; each with every reg field.
FORMS = [[0xD1], [0x54, 0x61]]
GROUP_FORMS = [[form[0] & 0xC7 | reg << 3, *form[1:]] for form in FORMS for reg in range(8)]
VECTOR_GROUPS = {(1, 0x71), (1, 0x72), (1, 0x73), (2, 0x49), (2, 0xC6), (2, 0xC7), (2, 0xF3)}
TAIL = [0x01, 0x02, 0x93, 0x84, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A]
# Later releases know newer instructions. Against them, the check is that we have forgotten none.
KNOWN_MNEMONICS = {"64": 1727, "32": 669}
# Later releases spell these differently, so objdump-opcodes.sh gives their text itself.
RESPELT = re.compile(r"\b(lldt|ltr|verr|verw|arpl|prefetchrst2|cmp\w+xadd)\b")


def legacy():
    wide = [[0x48]] if BITS == "64" else []
    for prefix, opcode, form in itertools.product([[], [0x66], [0x67], [0x64], [0xF3], *wide], OPCODES, FORMS):
        if opcode != 0x0F:
            yield [*prefix, opcode, *form]
    for escape, opcode, form in itertools.product([[], [0x0F]], OPCODES, GROUP_FORMS):
        yield [*escape, opcode, *form]
    for prefix, escape, opcode, form in itertools.product(
            [[], [0x66], [0xF2], [0xF3], *wide], [[], [0x38], [0x3A]], OPCODES, FORMS):
        if escape or not 0x18 <= opcode <= 0x1E:  # GNU hides some idle prefixes of reserved no-ops
            yield [*prefix, 0x0F, *escape, opcode, *form]
    for start, modrm in itertools.product([[0x0F, 0x01], *([x87] for x87 in range(0xD8, 0xE0))], range(0xC0, 256)):
        yield [*start, modrm]
    for modrm, sib in itertools.product([0x04, 0x05, 0x44, 0x84], [0x20, 0x24, 0x25, 0x65, 0xCD]):
        yield [0x8B, modrm, sib]


def vector():
    for table, selector, w, opcode in itertools.product([1, 2, 3, 5, 6], range(4), [0, 0x80], OPCODES):
        fields = w | 0x78 | selector
        for form in GROUP_FORMS if (table, opcode) in VECTOR_GROUPS else FORMS:
            # GNU widens the scalar register of a long vmovss.
            for is_long in [0] if (table, opcode) == (1, 0x11) else [0, 1]:
                if table <= 3:
                    yield [0xC4, 0xE0 | table, fields | is_long << 2, opcode, *form]
                yield [0x62, 0xF0 | table, fields | 4, 0x09 | is_long << 6, opcode, *form]


def first_instructions(tool):
    """Decoding starts afresh at each label, so what follows a sample does not matter."""
    listing = subprocess.run([tool, "-dzw", *OPTIONS, "samples.o"], stdout=subprocess.PIPE, text=True, check=True)
    return re.findall(r">:\n[^\t]*\t(.*)\t(.*)", listing.stdout)


def as_in_2_40(their, our):
    """A later release's bytes and text. It writes the count of a shift by one, which 2.40 implies."""
    code, text = their
    return code, our[1] if RESPELT.search(text) and "bad" not in text else text.replace(" $1,", " ")


def mnemonics(instructions):
    return {text.split()[0] for _, text in instructions if "bad" not in text and "{ba" not in text}


samples = [*legacy(), *(vector() if BITS == "64" else [])]
source = "".join(f"s{i}: .byte {str((sample + TAIL)[:12])[1:-1]}\n" for i, sample in enumerate(samples))
subprocess.run(["as", f"--{BITS}", "-o", "samples.o"], input=source, text=True, check=True)
theirs, ours = first_instructions("objdump"), first_instructions("mini-objdump")
assert len(theirs) == len(ours) == len(samples)
if " 2.40" in subprocess.check_output(["objdump", "--version"], text=True):
    missing = mnemonics(theirs) - mnemonics(ours)
else:
    theirs, missing = list(map(as_in_2_40, theirs, ours)), []
assert len(mnemonics(ours)) >= KNOWN_MNEMONICS[BITS]
faults = [f"{a} but ours is {b}" for a, b in zip(theirs, ours) if a != b and "bad" not in a[1] + b[1]]
faults += [f"{name} is never decoded" for name in missing]
if faults:
    sys.exit("\n".join(faults[:40]))
