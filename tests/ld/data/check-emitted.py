#!/usr/bin/env python3
"""usage: check-emitted.py PROGRAM

Works out each direct relocation that --emit-relocs kept, and compares it with the file's bytes.
"""
import struct
import sys

SHT_RELA, SHF_ALLOC, PT_TLS, STT_GNU_IFUNC = 4, 2, 7, 10
WORD, PC32, PLT32, UNSIGNED32, SIGNED32, TPOFF32 = 1, 2, 4, 10, 11, 23

image = open(sys.argv[1], "rb").read()
segments_at, sections_at, segment_count, section_count = struct.unpack_from("<32x2Q8xH2xH", image)
sections = [struct.unpack_from("<4xI4Q2I", image, sections_at + 64 * i) for i in range(section_count)]
segments = [struct.unpack_from("<I36x2Q", image, segments_at + 56 * i) for i in range(segment_count)]
thread_block = sum(size + -size % alignment for kind, size, alignment in segments if kind == PT_TLS)

checked = set()
for kind, flags, _, start, size, symbols, target in sections:
    if kind != SHT_RELA or flags & SHF_ALLOC:
        continue
    _, _, address, offset, *_ = sections[target]
    for place, kind, symbol, addend in struct.iter_unpack("<Q2Iq", image[start:start + size]):
        info, home, value = struct.unpack_from("<4xBxHQ", image, sections[symbols][3] + 24 * symbol)
        bases = {WORD: 0, UNSIGNED32: 0, SIGNED32: 0, PC32: place, PLT32: place, TPOFF32: thread_block}
        if kind not in bases or not home or info % 16 == STT_GNU_IFUNC:
            continue
        width = 8 if kind == WORD else 4
        written = int.from_bytes(image[offset + place - address:][:width], "little")
        assert written == (value + addend - bases[kind]) % 256**width, hex(place)
        checked.add(kind)
assert checked >= {WORD, PC32, UNSIGNED32, TPOFF32}, checked
