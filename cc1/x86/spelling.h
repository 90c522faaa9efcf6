// How an X86_INTRINSIC is written. Its operands are in Intel's order, and then comes its mask.
#pragma once

#include "lib/base/text.h"

typedef struct Spelling {
    Text mnemonic;
    bool adds_v; // before it
    bool is_masked, zeroes;
    int8_t
        indexed_at; // from here three operands are a base, a vector of indexes and a scale; or -1
    const char *rounding; // such as "{rn-sae}"; or NULL
} Spelling;
