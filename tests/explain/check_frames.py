"""usage: check_frames.py PROGRAM

Stops a build of data/frames.c inside each function, and has gdb say whether things really are where
--frame draws them.
"""
import re
import sys

from truth import check, require_checks, run

FUNCTIONS = "sized", "aligned", "declarators", "many"  # in the order that they are called
SLOT = re.compile(r"^ +(-?\w*)\(%(\w+)\) \| (.*?) +\| +(\d+)", re.M)


def questions(program, function):
    """Gives (kind, an expression that must be true)."""
    picture = run("mini-explain", program, "--frame", function)
    above = None
    for offset, register, title, size in SLOT.findall(picture):
        offset, size = int(offset or "0", 0), int(size)
        place = f"((char *)${register} + {offset})"
        if above and above[0] == register:
            check("slots leave no gap", offset + size, above[1], picture)
        above = register, offset
        name = re.match(r".*?(\w+)(?:[)\[(].*)?$", title)[1]
        if title == "return address":
            yield "return address", f"*(char **){place} - (char *)main < 999u && *(char **){place} > (char *)main"
        elif title == "canary":
            yield "canary", f"*(long *){place} == *(long *)($fs_base + 40)"
        elif title.startswith("address of"):
            yield "variable", f"*(char **){place} == (char *)&{name}"
        elif name in ("buffer", "pair", "line", "words", "row", "function", "grid"):
            yield "variable", f"(char *)&{name} == {place} && sizeof {name} == {size}"
        elif title == "incoming argument":
            yield "argument", f"*(long *){place} == 7 || *(long *){place} == 8"


def main(program):
    commands, asked = ["break main", "run"], []
    for function in FUNCTIONS:
        commands += [f"tbreak {function}", "continue", "tbreak ignore", "continue", "up"]
        for kind, expression in questions(program, function):
            commands.append(f"print {expression}")
            asked.append((kind, function, expression))
    output = run("gdb", "-q", "-batch", "-nx", *(f"-ex={each}" for each in commands), program)
    answers = re.findall(r"^\$\d+ = (.*)", output, re.M)
    check("answers", len(answers), len(asked), output)
    for (kind, *question), answer in zip(asked, answers):
        check(kind, answer, "1", question)
    require_checks("return address", "canary", "variable")


if __name__ == "__main__":
    main(*sys.argv[1:])
