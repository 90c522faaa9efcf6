#!/usr/bin/env python3
"""usage: compare_values.py [--share S] SOURCE FLAGS...

Builds SOURCE with mini-cc -g at -O0 and with each of FLAGS, and has gdb stop at every statement of
every run. The stops of an optimised run must be some of those at -O0, in the same order, and each
value that gdb shows there, of the function's variables and its caller's, must be the one that it
showed at -O0. Prints what share of the values could be shown, and fails if that is under S.
"""

import json
import os
import re
import subprocess
import sys

MOST_STOPS = int(os.environ.get("MOST_STOPS", 5000))
MOST_ELEMENTS = 8
POISON = b"\xa5"  # fills the variables of -O0 until they are assigned


# ---- Inside gdb

def scalars(name, value):
    """Each part of the value, as text; or None where it is not shown."""
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_ARRAY:
        for i in range(min(kind.range()[1] + 1, MOST_ELEMENTS)):
            yield from scalars(f"{name}[{i}]", value[i])
    elif kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            if field.name and not field.bitsize:
                yield from scalars(f"{name}.{field.name}", value[field])
    elif kind.code != gdb.TYPE_CODE_UNION:
        try:
            if value.is_optimized_out:
                yield name, None
            elif not (value.address and kind.sizeof and os.environ.get("POISONS") and
                      bytes(gdb.selected_inferior().read_memory(value.address, kind.sizeof)) ==
                      POISON * kind.sizeof):
                yield name, pointer_text(value, kind) if kind.code == gdb.TYPE_CODE_PTR else str(value)
        except gdb.error:
            yield name, None


def pointer_text(value, kind):
    """Addresses differ between builds, but not the objects that they lie in."""
    if not int(value):
        return "null"
    text = str(value.cast(gdb.lookup_type("void").pointer()))
    return text.partition(" ")[2] or "somewhere"


def variables(frame, pc):
    """For each function that has code at pc, the innermost first: its name and its values."""
    block, values = gdb.block_for_pc(pc), {}
    while block and not block.is_static and not block.is_global:
        for symbol in block:
            if (symbol.is_variable or symbol.is_argument) and symbol.addr_class != gdb.SYMBOL_LOC_STATIC:
                try:
                    values.update(scalars(f"{symbol.name}:{symbol.line}", symbol.value(frame)))
                except gdb.error:
                    pass
        if block.function:
            yield block.function.name, values
            values = {}
        block = block.superblock


def poison(frame, blocks):
    for block in blocks:
        for symbol in block:
            if symbol.is_variable and symbol.needs_frame and symbol.type.sizeof and not symbol.type.dynamic:
                gdb.selected_inferior().write_memory(symbol.value(frame).address, POISON * symbol.type.sizeof)


def statement_rows(program):
    """The line of the last statement that begins at each address."""
    table = subprocess.run(["readelf", "--debug-dump=decodedline", "-W", program], text=True,
                           capture_output=True, check=True).stdout
    return {int(address, 16): int(line) for line, address in
            re.findall(r"(?m)^\S+ +(\d+) +(0x[0-9a-f]+) .*x$", table)}


def record():
    stops, rows = [], statement_rows(gdb.current_progspace().filename)
    blocks, entered = {}, []  # by where each function starts
    for address in sorted(rows):
        block = outer = gdb.block_for_pc(address)
        while not outer.superblock.is_static:
            outer = outer.superblock
        while not block.is_static:
            blocks.setdefault(outer.start, {})[block.start, block.end, bool(block.function)] = block
            block = block.superblock

    class Stop(gdb.Breakpoint):
        def stop(self):
            frame = gdb.newest_frame()
            pc = frame.pc()
            if pc in blocks:  # the prologue is still to come
                entered.append(pc)
                if os.environ.get("POISONS"):
                    return False
            if os.environ.get("POISONS") and entered:
                poison(frame, blocks[entered.pop()].values())
            frames = list(variables(frame, pc))
            while frame.type() == gdb.INLINE_FRAME:
                frame = frame.older()
            caller = frame.older()
            if len(frames) < 2 and caller and caller.type() != gdb.TAILCALL_FRAME:
                frames += list(variables(caller, caller.pc() - 1))
            stops.append((rows[pc], pc, frames[:2]))
            return len(stops) >= MOST_STOPS

    for address in rows:
        Stop(f"*{address}", internal=True)
    gdb.execute("run >output </dev/null")
    with open("stops.json", "w") as file:
        json.dump(stops, file)


# ---- Outside

def stops_at(source, flags):
    subprocess.run(["mini-cc", "-g", "-w", "-no-pie", *os.environ.get("CFLAGS", "").split(), *flags.split(),
                    source, "-o", "program", "-lm"], check=True)
    said = subprocess.run(["gdb", "-nx", "-batch", "-ex", "set breakpoint always-inserted on", "-ex",
                           "set displaced-stepping off", "-x", __file__, "program"], text=True, capture_output=True,
                          env=os.environ | {"POISONS": "yes" if flags == "-O0" else ""})
    if "Python Exception" in said.stderr or not os.path.exists("stops.json"):
        sys.exit(said.stderr)
    with open("stops.json") as file:
        stops = json.load(file)
    os.remove("stops.json")
    return stops


def pairs(frames, plain_frames):
    """The values that both runs know of. A call may have become a jump, and left no frame."""
    for depth, ((function, values), (plain_function, plain_values)) in enumerate(zip(frames, plain_frames)):
        if function == plain_function and not (depth and function == frames[0][0]):
            yield from ((f"{function}/{name}", value, plain_values[name])
                        for name, value in values.items() if name in plain_values)


def differences(frames, plain_frames):
    return [f"{name} is {value} and not {plain}" for name, value, plain in pairs(frames, plain_frames)
            if value is not None and plain is not None and value != plain]


def compare(label, plain, stops):
    """Returns how many stops were wrong, and the share of values shown."""
    places = {}
    for index, (line, _, _) in enumerate(plain):
        places.setdefault(line, []).append(index)
    now = wrong = shown = asked = 0
    for line, pc, frames in stops:
        later = [index for index in places.get(line, []) if index >= now]
        match = next((index for index in later if not differences(frames, plain[index][2])), None)
        if match is not None:
            now = match
            values = [value for name, value, _ in pairs(frames[:1], plain[match][2]) if
                      int(re.search(r":(\d+)", name)[1]) <= line]
            asked += len(values)
            shown += len(values) - values.count(None)
        elif later:
            wrong += 1
            if wrong <= 3:
                fewest = min((differences(frames, plain[index][2]) for index in later), key=len)
                print(f"{label}: at line {line} ({pc:#x}), " + "; ".join(fewest[:3]))
    return wrong, shown / max(asked, 1)


def main(arguments):
    least = float(arguments[1]) if arguments[0] == "--share" else 0
    source, *levels = arguments[2:] if arguments[0] == "--share" else arguments
    plain, has_failed = stops_at(source, "-O0"), False
    if len(plain) >= MOST_STOPS:
        sys.exit(f"{source} runs for too long")
    for flags in levels:
        stops = stops_at(source, flags)
        label = f"{os.path.basename(source)} {flags}"
        wrong, share = compare(label, plain, stops)
        print(f"{label}: {len(stops)} of {len(plain)} stops, {wrong} wrong, {share:.0%} of values shown")
        has_failed |= bool(wrong) or share < least or not stops
    sys.exit(has_failed)


try:
    import gdb
except ImportError:
    main(sys.argv[1:])
else:
    record()
