"""The files that the programs of tests/bench/code work on. They are seeded, so every run has the same."""
import math
import random
import struct
from pathlib import Path

from measure import packaged


def sound(chance):
    """Twenty seconds of stereo chords and hiss."""
    frames = bytearray()
    for _ in range(80):
        pitches = [chance.uniform(0.01, 0.3) for _ in range(4)]
        for at in range(12000):
            tone = sum(math.sin(pitch * at) for pitch in pitches) * 5000 * (1 - at / 14000)
            frames += struct.pack("<hh", int(tone + chance.gauss(0, 90)), int(tone * 0.7))
    return frames


def film(chance):
    """Forty frames that pan over waves, edges and grain."""
    rows = [bytes(int(110 + 50 * math.sin(x / 23 + math.sin(y / 31) * 3) + 35 * ((x // 40 + y // 56) % 2)
                      + chance.random() * 14) for x in range(1500)) for y in range(1100)]
    frames = [b"YUV4MPEG2 W352 H288 F25:1 Ip A1:1 C420jpeg\n"]
    for frame in range(40):
        frames.append(b"FRAME\n")
        for top, width, height in ((0, 352, 288), (400, 176, 144), (700, 176, 144)):
            frames += (row[frame * 3:][:width] for row in rows[top + frame:][:height])
    return b"".join(frames)


def records(text, chance):
    words = sorted({word for word in text.split() if word.isalpha()})

    def phrase(count):
        return b" ".join(chance.choices(words, k=count))

    return b"<all>%s</all>" % b"".join(
        b'<item id="%d" name="%s"><note>%s &amp; more</note></item>\n' % (number, phrase(2), phrase(12))
        for number in range(30000))


def formula(chance):
    """Clauses of three variables, in the proportion that is hardest to solve."""
    clauses = [[variable * chance.choice((-1, 1)) for variable in chance.sample(range(1, 231), 3)]
               for _ in range(1010)]
    return b"p cnf 230 1010\n" + b"".join(b"%d %d %d 0\n" % tuple(clause) for clause in clauses)


def write_inputs(folder):
    text = Path(packaged("duktape-dev", "duktape.c")).read_bytes()
    files = {"text": text,
             "mixed": text + Path(packaged("libc6", "libc.so.6")).read_bytes(),
             "sound.raw": sound(random.Random(1)),
             "film.y4m": film(random.Random(2)),
             "records.xml": records(text, random.Random(3)),
             "formula.cnf": formula(random.Random(4))}
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
