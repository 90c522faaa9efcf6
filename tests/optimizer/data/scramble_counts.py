"""scramble_counts.py FILE SEED: spoils some of the counts in a .gcda file, but keeps its form."""
import random
import struct
import sys
from pathlib import Path

COUNTS, CALLEES = 0x01A10000, 0x01A90000
path = Path(sys.argv[1])
random.seed(int(sys.argv[2]))
data = bytearray(path.read_bytes())
at = 16
while at + 8 <= len(data):
    tag, size = struct.unpack_from("<Ii", data, at)
    start, at = at + 8, at + 8 + max(size, 0)
    for place in range(start, at, 8) if tag in (COUNTS, CALLEES) else ():
        if random.random() < 0.2:
            struct.pack_into("<Q", data, place, random.getrandbits(random.choice([1, 8, 20, 64])))
path.write_bytes(data)
