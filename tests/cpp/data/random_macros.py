"""Prints random macro definitions and uses, the same for the same seed."""
import random
import sys

random.seed(int(sys.argv[1]))


def piece(names, parameters, depth):
    roll = random.random()
    if roll < 0.3 and depth:
        name, count = random.choice(list(names.items()))
        arguments = (phrase(names, parameters, depth - 1) for _ in range(count or 0))
        return name if count is None else f"{name}({','.join(arguments)})"
    if roll < 0.6 and parameters:
        return random.choice(["", "", "", "#"]) + random.choice(parameters)
    if roll < 0.7:
        return random.choice([name for name, count in names.items() if count is None])
    return random.choice(["x", "1", "+", "-", "<", "=", ".", '"s"', "(y)", "p"])


def phrase(names, parameters, depth):
    return random.choice(["", " "]) + " ".join(piece(names, parameters, depth) for _ in range(random.randrange(4)))


for group in range(int(sys.argv[2])):
    names = {f"M{group}_{i}": count for i, count in enumerate([None, None, 0, 1, 1, 2])}
    for name, count in names.items():
        parameters = ["a", "b"][:count or 0]
        head = name if count is None else f"{name}({','.join(parameters)})"
        print("#define", head, phrase(names, parameters, 2))
    for _ in range(4):
        print(phrase(names, [], 3), ";")
