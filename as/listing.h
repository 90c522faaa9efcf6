// The listing: each line of the source beside its address and its bytes.
#pragma once

#include "as/object/section.h"

typedef enum Part {
    PART_PREFIX,
    PART_REX,
    PART_VEX,
    PART_OPCODE,
    PART_MODRM,
    PART_SIB,
    PART_DISPLACEMENT,
    PART_IMMEDIATE,
    PART_COUNT
} Part;

// How many bytes each part of an instruction has. All are zero for anything else.
typedef struct Parts {
    uint8_t sizes[PART_COUNT];
} Parts;

typedef struct ListedStatement {
    struct Source *source;
    const char *at, *after; // its text
    Position begin, end;
    Parts parts;
} ListedStatement;

typedef struct Listing {
    VECTOR(ListedStatement) statements;
    Parts parts; // of the current statement
} Listing;

void listing_begin_statement(Assembler *as);
void listing_end_statement(Assembler *as);

// After the fixups, so that the bytes are those of the object file.
void listing_write(Assembler *as);
