"""usage: common_ground.py <LISTING

Our tools print the text of binutils 2.40. Later releases word some of the same facts differently,
and add a few remarks. This filter turns either text into a form on which they agree.
"""
import re
import sys

# A pattern, and what it becomes.
RESPELT = [
    # objdump
    (r", COMPRESSED$", ""),
    (r"^ NOTE: This section is compressed.*\n", ""),
    (r"\b((?:sa|sh|ro|rc)[lr][bwlq]? +)\$1,", r"\1"),
    (r"^\nDisassembly of section \.t?bss:\n(\n.*>:\n(.+\n)+)*", ""),
    # readelf
    (r"(LLVM_ADDRSIG|LOOS\+0xfff4c03) +", "LLVM_ADDRSIG "),
    (r"^Contents of the \.eh_frame_hdr section.*\n\n(.+\n)+\n", ""),
    (r"^section '\.eh_frame_hdr' has the NOBITS type.*\n", ""),
    # The first column of a decoded line table has changed its width.
    (r"^(File name|\S+) +(Line number|(?:\d+|-) +(?:0x\w+|0)\b)", r"\1 \2"),
    # Packed relocations are a list of addresses, or a table that has a column of them.
    (r" which relocate (\d+) locations?:\nIndex: Entry .*", r":\n  \1 offsets"),
    (r"^(?:\d{4,}:  \w{16}| {23}) (\w{16})  .*", r"\1"),
    (r"^('RELR' relocation section .*\n)(.+\n)*", r"\1"),
]

# In lists of locations and ranges, the entries are the same but the headings are not.
RESPELT_IN_LISTS = [
    (r"^Table at Offset .*\n(  .*\n){4}  Offset entries:  0\n", ""),
    (r"^ +(Offset Entry \d+|Offset: \w+, Index: \w+|Offset +Begin +End.*)\n", ""),
    (r" \((DW_OP_.*)\)$", r" \1"),
    (r"^\n", ""),
]


def respell(text, table):
    for pattern, replacement in table:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


listing = respell(sys.stdin.buffer.read().decode("latin-1"), RESPELT)
for part in re.split(r"(?m)^(?=Contents of the )", listing):
    if re.match(r"Contents of the \.debug_(loc|rng)lists", part):
        part = respell(part, RESPELT_IN_LISTS)
    sys.stdout.buffer.write(part.encode("latin-1"))
