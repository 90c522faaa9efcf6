"""usage: check_page.py PAGE FOLDER [KIND...]

Compares the facts in a page with the files that --keep left in FOLDER. Each KIND is a kind of
comparison that must have been made at least once.
"""
import json
import os
import re
import sys

from truth import Elf, check, check_sum, checked, require_checks, run


def read_facts(path):
    with open(path, encoding="utf-8") as page:
        return json.loads(re.search(r'id="data" type="application/json">(.*?)</script>',
                                    page.read(), re.S)[1])


def read_lines(path):
    with open(path, encoding="utf-8-sig") as file:
        return file.read().splitlines()


def check_target(program, symbol, terms, explanation):
    """Whether the first term of the sum is what the story says that it is."""
    if "L" in terms:
        stub, slot = (int(number, 16) for number in re.findall(r"0x\w+", explanation))
        check("PLT entry", terms["L"], stub)
        listing = run("objdump", "-d", f"--start-address={stub}", f"--stop-address={stub + 16}",
                      program.path)
        check("PLT entry", slot, int(re.search(r"jmp +\*.*# (?:0x)?(\w+)", listing)[1], 16))
        patch = program.patch_at(slot)
        if patch and patch.type == "R_X86_64_IRELATIVE":
            check("indirect function", patch.addend in program.addresses_of(symbol), True)
        elif patch:
            check("PLT entry", symbol, patch.symbol)
    elif "G" in terms:
        patch = program.patch_at(terms["G"])
        word = patch.addend if patch else int.from_bytes(program.read_at(terms["G"], 8), "little")
        is_right = word in program.addresses_of(symbol) | {0} or "TP" in patch.type
        check("GOT entry", is_right and (not patch or patch.symbol in ("", symbol)), True, symbol)
    elif "TP" in terms:
        template = next(segment for segment in program.segments if segment.type == "TLS")
        check("thread offset", {terms["S"] - template.address}, program.addresses_of(symbol))
    elif not symbol.startswith("."):
        check("symbol's address", terms["S"] in (program.addresses_of(symbol) or {0}), True, symbol)


def check_hole(program, elf, piece, hole):
    placeholder, relocation, definition, final = hole["story"]
    offset = piece["offset"] + hole["start"]
    real = elf.relocations[piece["section"], offset]
    empty = elf.read(piece["section"], offset, hole["size"])
    check("placeholder", placeholder[1],
          f"{empty.hex(' ')} at {piece['section']}+{offset:#x} in {os.path.basename(elf.path)}")
    check("relocation", relocation[1],
          f"{real.type} {real.symbol} {'-' if real.addend < 0 else '+'} {abs(real.addend)}")
    if "address" not in piece:
        return
    place = int(piece["address"], 16) + hole["start"]
    field = program.read_at(place, hole["size"])
    check("final bytes", final[1], f"{field.hex(' ')} at {place:#x} in a.out")
    patch = program.patch_at(place)
    if " = " not in final[2]:
        check("no sum", bool(patch) or "replaced" in final[2] or "TPOFF" in real.type, True, hole)
        return
    terms, result = check_sum(final[2].split("\n")[0], None if patch else field)
    check("addend", terms["A"], real.addend)
    check("place", terms.get("P", place), place)
    if patch:
        check("loader's addend", result, patch.addend)
    check_target(program, real.symbol, terms, definition[2])
    if "S" in terms and (shown := re.search(r" at (0x\w+),", definition[1])):
        check("definition", int(shown[1], 16), terms["S"])


def check_piece(program, elf, piece):
    shown = len(piece.get("before", "")) // 2
    check("object's bytes", piece.get("before", ""),
          elf.read(piece["section"], piece["offset"], shown).hex())
    if "after" in piece:
        check("program's bytes", piece["after"],
              program.read_at(int(piece["address"], 16), shown).hex())
        if not piece["holes"] and "X" not in elf.sections[piece["section"]].flags:
            check("copied data", piece["after"], piece["before"])
    if piece["parts"]:
        check("instruction", sum(size for size, _, _ in piece["parts"]), piece["size"])
    for hole in piece["holes"]:
        check_hole(program, elf, piece, hole)


def check_nothing_is_missing(elf, pieces):
    ends = {(piece["section"], piece["offset"] + piece["size"]) for piece in pieces}
    for piece in pieces:  # a prefix may be a statement of its own
        if piece["parts"] and (code := elf.instructions.get((piece["section"], piece["offset"]))):
            check("boundary", (piece["section"], piece["offset"] + len(code)) in ends, True, piece)
    for section in elf.sections.values():
        if "A" in section.flags and section.name != ".eh_frame":
            own = [piece for piece in pieces if piece["section"] == section.name]
            check("section is covered", sum(piece["size"] for piece in own), section.size, section)
            check("every hole", sum(len(piece["holes"]) for piece in own),
                  sum(name == section.name for name, _ in elf.relocations))


def check_origins(facts, program, unit):
    code = [piece for piece in unit["pieces"] if piece["parts"] and "address" in piece]
    answers = run("addr2line", "-aie", program.path, *(piece["address"] for piece in code))
    for piece, answer in zip(code, re.split(r"^0x\w+\n", answers, flags=re.M)[1:]):
        frames = [frame for frame in re.findall(r"^(.*):(\d+)", answer, re.M)
                  if not frame[0].startswith("/usr/include")]
        file, line = unit["rows"][piece["row"]]["origin"].split(":")
        check("source line", (os.path.realpath(facts["sources"][int(file)]["path"]), line),
              (os.path.realpath(frames[0][0]), frames[0][1]), piece)


def check_unit(facts, folder, program, unit):
    stem = os.path.join(folder, facts["steps"][unit["steps"][-1]]["output"].split("/")[-1][:-2])
    for key, suffix in ("preprocessed", ".i"), ("rows", ".s"):
        lines = read_lines(stem + suffix)
        for row in unit[key]:
            check(f"{suffix} line", row["text"], lines[row["number"] - 1])
    check("every .s line", len(unit["rows"]) + unit["rowsLeftOut"], len(lines))
    for number in unit["sources"]:
        source = facts["sources"][number]
        check("source", source["lines"], read_lines(source["path"]))
    elf = Elf(stem + ".o")
    for piece in unit["pieces"]:
        check_piece(program, elf, piece)
    check_nothing_is_missing(elf, unit["pieces"])
    check_origins(facts, program, unit)


def check_module(folder, program, module):
    """A member of an archive is looked for under its own name."""
    name = re.sub(r".*\((.*)\)", r"\1", module["name"])
    path = next(filter(os.path.exists, [os.path.join(folder, name), name]), None)
    elf = path and Elf(path)
    for symbol in module["symbols"]:
        if elf:
            check("symbol", (symbol["letter"], symbol.get("offset", 0))
                  in elf.symbols[symbol["name"]], True, symbol)
        chosen = symbol.get("definition", symbol)
        if "address" in chosen and chosen["name"] in program.symbols:
            check("chosen address", int(chosen["address"], 16)
                  in program.addresses_of(chosen["name"]), True, chosen)
    for placement in module["placements"]:
        address, output = int(placement["address"], 16), program.sections[placement["output"]]
        check("placement", 0 <= address - output.address <= output.size, True, placement)
        section = elf and elf.sections[placement["name"]]
        if section and "M" not in section.flags and section.name != ".eh_frame":
            check("placement's size", placement["size"], section.size)


def check_file(folder, file):
    elf = Elf(os.path.join(folder, file["name"]))
    check("file", (file["size"], file["bytes"]), (len(elf.bytes), elf.bytes.hex()))
    check("sections", [(each["name"], int(each["address"], 16), each["offset"], each["size"])
                       for each in file["sections"][1:]],
          [(each.name, each.address, each.offset, each.size) for each in elf.sections.values()])
    check("segments", [(int(each["address"], 16), each["fileSize"], each["size"])
                       for each in file["segments"]],
          [(each.address, each.file_size, each.size) for each in elf.segments])


def check_space(program, space):
    loaded = [segment for segment in program.segments if segment.type == "LOAD"]
    check("regions", [(int(each["start"], 16), int(each["end"], 16)) for each in space["regions"]],
          [(each.address, each.address + each.size) for each in loaded])
    check("share", f"({sum(each.size for each in loaded):,} bytes)" in space["share"], True)
    stubs = {name: int(address, 16) for address, name in re.findall(
        r"^(\w+) <(\w+@plt)>:", run("objdump", "-d", "-j.plt", "-j.plt.got", "-j.plt.sec", "-j.init",
                                    program.path), re.M)} if ".dynamic" in program.sections else {}
    for symbol in space["symbols"]:
        if symbol["name"] in stubs:
            check("stub", int(symbol["start"], 16), stubs[symbol["name"]])
        elif not symbol["name"].endswith("@plt"):
            check("landmark", int(symbol["start"], 16)
                  in program.addresses_of(symbol["name"].split("@")[0]), True, symbol)


def main(page, folder, *kinds):
    facts, program = read_facts(page), Elf(os.path.join(folder, "a.out"))
    for unit in facts["units"]:
        check_unit(facts, folder, program, unit)
    for module in facts["modules"]:
        check_module(folder, program, module)
    for file in facts["files"]:
        check_file(folder, file)
    check_space(program, facts["space"])
    require_checks("sum", "boundary", "source line", "symbol", "placement's size", *kinds)
    print(f"{sum(checked.values())} facts agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
