// What the compiler recorded in each object's .mini.types section: the type of each name, and the
// lines where it is declared and first used. man/internals/type-checks.md is the guide.
#pragma once

#include "ld/link.h"
#include "lib/types/record.h"
#include "lib/types/signature.h"

// What one file says about one global symbol.
struct Claim {
    TypeRecord record;
    Symbol *symbol;
    const InputFile *file;
    const Claim *alternative; // the C library may declare a name in two ways
    bool is_disputed;
};

// check.c. The pass that warns of each claim that contradicts another.
void check_types(Link *link);

// glibc.c
bool is_from_glibc(const Symbol *symbol);
void read_glibc_claims(const Link *link); // makes each the `claim` of its symbol

// mismatch.c. False if the message was not worth giving.
bool report_mismatch(const Claim *claim, const Claim *truth, Difference difference);
