#!/usr/bin/env python3
"""usage: check-relocations.py PROGRAM LISTING

Checks each line of --print-relocations: the sum, the bytes in the file, and the symbol's address.
"""
import re
import subprocess
import sys

program, listing = sys.argv[1:]
image = open(program, "rb").read()
loads = [[int(n, 16) for n in row] for row in re.findall(
    r"LOAD +(\S+) (\S+) \S+ (\S+)", subprocess.check_output(["readelf", "-lW", program], text=True))]
symbols = {name: int(value, 16) for value, name in re.findall(
    r"(\w{16}) [TDBR] (\S+)", subprocess.check_output(["nm", program], text=True))}
checked = 0
for name, formula, terms, result, written, place in re.findall(
        r" (\S+): ([A-Z +-]+) = (.*) = (\S+);([ 0-9a-f]+) at (\w+)", open(listing).read()):
    numbers = [int(n.replace(" ", ""), 16) for n in re.findall(r"(?:- )?0x\w+", terms)]
    written, place = bytes.fromhex(written), int(place, 16)
    offset = next(start + place - address for start, address, size in loads if 0 <= place - address < size)
    assert (sum(numbers) - int(result, 16)) % 2**64 == 0, terms
    assert written == (int(result, 16) % 256**len(written)).to_bytes(len(written), "little"), result
    assert image[offset:offset + len(written)] == written, hex(place)
    assert not formula.endswith("- P") or numbers[2] == -place, terms
    assert not formula.endswith(("S + A", "S + A - P")) or symbols.get(name, numbers[0]) == numbers[0], name
    checked += 1
assert checked > 20
