# Whatever is done to a source file, the assembler ends in good order.
python3 - "$HERE"/data/*.s <<'EOF'
import random, re, subprocess, sys
random.seed(3)
sources = [re.findall(rb"\w+|.|\n", open(path, "rb").read()) for path in sys.argv[1:]]
for _ in range(250):
    pieces = list(random.choice(sources))
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(pieces))
        pieces[place:place + random.randint(0, 2)] = [random.choice(random.choice(sources))]
    open("damaged.s", "wb").write(b"".join(pieces))
    option = random.choice(["-W", "-g", "--encoding"])
    result = subprocess.run(["mini-as", option, "damaged.s"], capture_output=True, timeout=60)
    assert result.returncode == (b"error:" in result.stderr), result.stderr[-2000:].decode(errors="replace")
EOF
