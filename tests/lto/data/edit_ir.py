"""usage: edit_ir.py OBJECT COPY PART. Copies an object, with one byte of its section .mini.ir changed.

PART is magic, version, size or contents; or it is `sealed OFFSET`, for a byte of the contents of an
object that is then sealed again. lib/elf/ir_section.h has the layout.
"""

import sys

PLACES = {"magic": 0, "version": 8, "size": 19, "contents": 60}
SEAL, CONTENTS = 32, 40
MASK = 2**64 - 1


def mix(value, word):
    value = (value ^ word) * 0x9e3779b97f4a7c15 & MASK
    return value ^ value >> 32


def text_hash(text):
    value = len(text) * 0xff51afd7ed558ccd & MASK
    for at in [*range(0, len(text) - 8, 8), len(text) - 8]:
        value = mix(value, int.from_bytes(text[at:at + 8], "little"))
    return mix(value, 0)


def seal(data, start):
    return (mix(text_hash(data[:start + SEAL]), text_hash(data[start + CONTENTS:])) | 1).to_bytes(8, "little")


data = bytearray(open(sys.argv[1], "rb").read())
start = data.index(b"mini.ir\0\1")
assert data[start + SEAL:start + CONTENTS] == seal(data, start)
if sys.argv[3] == "sealed":
    data[start + CONTENTS + int(sys.argv[4])] ^= 1
    data[start + SEAL:start + CONTENTS] = seal(data, start)
else:
    data[start + PLACES[sys.argv[3]]] ^= 2
open(sys.argv[2], "wb").write(data)
