"""usage: every_operation.py SEED

Prints IR in which each operation on vectors works on constants that it loads from the frame. Each
function passes the words of the result to @see.
"""
import random
import struct
import sys

random.seed(int(sys.argv[1]))
INTEGERS, FLOATS = ["i8", "i16", "i32", "i64"], ["f32", "f64"]
count = 0


def bits(lane):
    return int(lane[1:])


def constant(size, lane, make):
    data = b"".join(struct.pack("<f" if lane == "f32" else "<d", make()) if lane in FLOATS else
                    (make() % 2**bits(lane)).to_bytes(bits(lane) // 8, "little")
                    for _ in range(size // bits(lane)))
    return f"v{size}:" + ":".join(hex(word) for word, in struct.iter_unpack("<Q", data))


def anything(size, lane):
    if lane in FLOATS:
        return constant(size, lane, lambda: random.randrange(1, 100))
    top = 2**(bits(lane) - 1)
    return constant(size, lane, lambda: random.choice([0, 1, -1, top, top - 1] +
                                                      [random.getrandbits(64)] * 4))


def function(result, operation, loaded, *literal):
    global count
    count += 1
    print(f"function f{count}()")
    for i in range(len(loaded)):
        print(f"slot ${i + 1}, size 64, alignment 64")
    print("b1:")
    for i, value in enumerate(loaded):
        print(f"store ${i + 1}, {value}\n%{i} = {value.split(':')[0]} load ${i + 1}")
    print(f"%result = {result} {operation}", *(f"%{i}" for i in range(len(loaded))), *literal)
    words = [f"%word{i}" for i in range(bits(result) // 64)] if result[0] == "v" else []
    for i, word in enumerate(words):
        print(f"{word} = i64", f"extract %result, {8 * i}" if i or words[1:] else "reinterpret %result")
    print("call @see", *(words or ["%result"]))
    print("return")


for size in (64, 128, 256, 512):
    type = f"v{size}"
    for lane in INTEGERS + FLOATS:
        a, b = anything(size, lane), anything(size, lane)
        is_integer = lane in INTEGERS
        for operation in ["minimum", "maximum", "multiply"] + is_integer * [
                "minimum_unsigned", "maximum_unsigned", "multiply_high", "multiply_high_unsigned"]:
            function(type, f"{operation} {lane}", [a, b])
        for operation in ("negate", "absolute"):
            function(type, f"{operation} {lane}", [a])
        for condition in ["equal", "not_equal", "less", "less_equal", "greater", "greater_equal"] + \
                is_integer * ["below", "below_equal", "above", "above_equal"]:
            function(type, f"compare_lanes {lane} {condition}", [a, b])
        for combiner in ["add", "minimum", "maximum"] + is_integer * ["xor", "maximum_unsigned"]:
            function(lane, f"reduce {combiner}", [a])
        function(type, f"permute {lane}", [a, anything(size, "i8")])
        if not is_integer:
            continue
        for operation in ("shift_left", "shift_right", "shift_right_unsigned"):
            function(type, f"{operation} {lane}", [a], f"i32:{random.randrange(bits(lane))}")
            function(type, f"{operation} {lane}",
                     [a, constant(size, lane, lambda: random.randrange(bits(lane)))])
        for amount in (random.randrange(bits(lane)), bits(lane) // 2):
            function(type, f"rotate_left {lane}", [a], f"i32:{amount}")
        for operation in ("divide", "divide_unsigned", "remainder", "remainder_unsigned"):
            divisor = random.choice([1, 4, 7, random.randrange(1, 2**(bits(lane) - 1))])
            function(type, f"{operation} {lane}", [a], constant(size, lane, lambda: divisor))
        for to in INTEGERS + FLOATS[:2 * (lane != "i64")]:
            if to != lane and 64 <= size // bits(lane) * bits(to) <= 512:
                for sign in ("", "_unsigned"):
                    function(f"v{size // bits(lane) * bits(to)}", f"convert_lanes{sign} {to} {lane}", [a])
