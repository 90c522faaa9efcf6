#!/usr/bin/env python3
"""usage: damage.py COUNT FILE ARGUMENT...

Runs mini-ld with the arguments COUNT times, with FILE spoilt in a different way each time. The
linker may succeed or refuse, but it must not crash or hang.
"""
import random
import resource
import subprocess
import sys

count, path, *arguments = sys.argv[1:]
original = open(path, "rb").read()
resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 24, 1 << 24))
for seed in range(int(count)):
    generator = random.Random(seed)
    data = bytearray(original)
    if seed % 10 == 0:
        del data[generator.randrange(len(data)):]
    for _ in range(generator.randint(1, 6) if data else 0):
        at = generator.randrange(len(data))
        data[at] = generator.choice([0, 1, 0x7f, 0xff, data[at] ^ 1, generator.choice(original)])
    with open(path, "wb") as file:
        file.write(data)
    done = subprocess.run(["mini-ld", *arguments], capture_output=True, timeout=60, check=False)
    if done.returncode not in (0, 1) or (done.returncode and not done.stderr):
        sys.exit(f"seed {seed}: status {done.returncode}\n{done.stderr.decode(errors='replace')[-3000:]}")
with open(path, "wb") as file:
    file.write(original)
