#!/usr/bin/env python3
"""usage: mini-cc1 -fdump-intrinsics FILE | callers.py OPTION...

Writes C with a caller for each intrinsic that computes something and needs only those -m options.
The callers take their arguments from memory, and data/driver.c prints what they make of it.
"""

import random
import re
import sys

# These read or change the processor's state, and data/state.c tries some.
STATEFUL = re.compile(r"rd(tsc|pmc|pid|rand|seed|pkru)|eflags|[fg]sbase|x(begin|end|abort|test|save|rstor|[gs]etbv|"
                      r"susl|resl)|fxrstor|csr|monitor|mwait|tpause|wrpkru|wb(no)?invd|_ssp|ptwrite|clzero|zero(all|upper)")
# Intel has these, or their like, and gcc 12 does not.
NOT_IN_GCC = re.compile(r"_mm_setr_epi64x|512_setr_epi(8|16)|maskz_(floor|ceil)|512_maskz_abs_p|_mm(256)?_and(not)?_epi|"
                        r"permutevar_epi32|_mulx_u32|^_cast[fu]|_m_prefetch$")
# Parts of their results may hold anything.
UNDEFINED = re.compile(r"undefined|bs[fr]([dq]|[sd]i)$|cast\w+(128|256)_\w+(256|512)$")


def immediates(name: str, count: int, chance: random.Random) -> list[int]:
    """Values that gcc allows, which is stricter than the instructions are."""
    if count and re.search(r"(?<!_mm)(?<!_mm256)_round_|cvtt?_round(?!ps_ph)", name):
        has_direction = not re.search(r"min|max|cmp|comi|cvtt|get|range|reduce|fixup|roundscale|roundph|"
                                      r"roundps_pd|roundss_sd", name)
        return [*immediates(name.replace("_round_", "_"), count - 1, chance), 8 + has_direction * chance.randrange(4)]
    if re.search("gather|scatter", name):
        return [8] * count
    lanes = re.search(r"(?:extract|insert)_e?pi(\d+)", name)
    limits = [(r"(extract|insert)\w*(128|32x8|64x4)|256_\w*(extract|insert)[fi]", 2),
              (r"(extract|insert)[fi]\d|extract_ps|getmant|range|_mm_\w*(blend|shuffle|permute)_pd|256_\w*shuffle_[fi]", 3),
              (r"cmp_ep[iu]|_round_[ps][sd]|(blend|shuffle|permute)_pd|blend_ps|_mm_blend_epi32|_ph|_sh", 8),
              (r"cmp_|comi|(extract|insert)i_si64", 32)]
    limit = next((limit for pattern, limit in limits if re.search(pattern, name)), 256)
    if lanes:
        limit = (256 if "256" in name else 128 if "epi" in name else 64) // int(lanes[1])
    elif re.search(r"kshift|alignr|li_(si|epi)\d", name):
        limit = 34
    elif re.search(r"_m_p(extr|insr)w", name):
        limit = 4
    return [chance.randrange(limit) for _ in range(count)]


def argument(name: str, kind: str, index: int, constants: list[int]) -> str:
    if kind == "const int":
        return str(constants.pop(0))
    if "*" in kind:
        return f"(void *)&memory[{8 + index}]"
    is_small = re.search(r"s(ll|rl|ra)|bextr|bzhi|cmpestr", name) and index > 0
    if kind.endswith("i") and re.search("gather|scatter", name) or is_small and not kind.startswith("__mmask"):
        lanes = "words" if re.search(r"v_epi32|i32(gather|scatter)", name) or not kind.startswith("__m") else "longs"
        lanes = "shorts" if "v_epi16" in name else lanes
        if "cmpestr" not in name or kind == "int":
            return f"*({kind} *)&in->small_{lanes}"
    return f"(({kind} *)&in->values[{index % 8}])[{index // 8}]"


def caller(name: str, result: str, kinds: list[str], variant: int) -> str:
    constants = immediates(name, kinds.count("const int"), random.Random(f"{name} {variant}"))
    call = f"{name}({', '.join(argument(name, kind, i, constants) for i, kind in enumerate(kinds))})"
    if re.search(r"(extract|insert)i?_si64", name):  # SSE4a leaves the upper half undefined
        call = f"_mm_move_epi64({call})"
    store = "" if result == "void" else f"*({result} *)memory = "
    return f"void call{name}_{variant}(const Inputs *in, Block *memory) {{ {store}{call}; }}"


def main() -> None:
    allowed = set(sys.argv[1:])
    names = []
    print('#include <x86intrin.h>\n#include "driver.h"')
    for line in dict.fromkeys(sys.stdin):
        result, name, parameters, options = re.match(r"(.*?) ?(\w+)\((.*)\); //(.*)", line).groups()
        if not set(options.split()) <= allowed or any(each.search(name) for each in (STATEFUL, NOT_IN_GCC, UNDEFINED)):
            continue
        if re.search(r"(extract|insert)_si64", name):  # most of their inputs give undefined results
            continue
        kinds = [] if parameters == "void" else parameters.split(", ")
        for variant in range(2 if "const int" in kinds else 1):
            print(caller(name, result, kinds, variant))
            names.append(f"{name}_{variant}")
    print("const Caller callers[] = {", *(f'{{"{name}", call{name}}},' for name in names), "{0}};", sep="\n")


if __name__ == "__main__":
    main()
