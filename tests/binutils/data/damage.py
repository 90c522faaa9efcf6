"""usage: damage.py ROUNDS FILE...

Gives every tool seeded truncations and corruptions of the files. A tool may succeed, or fail with
a message. It may not crash or hang, nor change a file that it failed to edit.
"""
import random
import subprocess
import sys
from pathlib import Path

COMMANDS = ["nm -alSs -f sysv", "nm -DC", "size -A --common", "strings -d", "strip", "strip -g",
            "objcopy --decompress-debug-sections -R .note.* -R .data", "objcopy --only-keep-debug",
            "addr2line -fi 0 20 1140 1160 -e", "readelf -atW -w -x 1 -p .comment -zR .debug_info",
            "readelf -Dsr -wFL", "objdump -xsTC -W", "objdump -DSlr --inlines"]
ARCHIVE_COMMANDS = ["nm -s", "ar tv", "ar p", "ranlib", "strip -g", "readelf -cs", "objdump -ad"]
VALUES = [b"\0", b"\1", b"\2", b"\4", b"\x08", b"\x7f", b"\xff", b"9", b"/", bytes(4), b"\xff" * 4, b"\xff" * 8]


def damaged(data):
    if random.random() < 0.15:
        return data[:random.randrange(len(data))]
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 8])):
        # The headers, where damage does most harm, are at the two ends.
        start, end = random.choice([(0, 64), (0, 800), (len(data) - 2200, len(data)), (0, len(data))])
        at, value = random.randrange(max(start, 0), end), random.choice(VALUES)
        data[at:at + len(value)] = value
    return bytes(data)


victim = Path("victim")
for seed in range(int(sys.argv[1])):
    for name in sys.argv[2:]:
        random.seed(f"{seed} {name}")
        data = damaged(Path(name).read_bytes())
        for command in ARCHIVE_COMMANDS if name.endswith(".a") else COMMANDS:
            victim.write_bytes(data)
            done = subprocess.run(f"mini-{command} victim".split(), capture_output=True, timeout=120, check=False)
            failed_badly = done.returncode and (not done.stderr or victim.read_bytes() != data)
            if not 0 <= done.returncode < 126 or failed_badly:
                sys.exit(f"{command} on {name}, seed {seed}: status {done.returncode}\n"
                         + done.stderr[-3000:].decode(errors="replace"))
