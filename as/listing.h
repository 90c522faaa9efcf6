// The listing: each line of the source beside its address and its bytes.
#pragma once

#include "as/object/section.h"

enum { MOST_PARTS = 8 };

// How many bytes each part of an instruction has. The machine says what the parts are. All are zero
// for anything else.
typedef struct Parts {
    uint8_t sizes[MOST_PARTS];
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

// For a machine's line on one part: its bytes, which come first; a field of bits, as ` name=101`;
// and the number in the part at `address`, or the relocation that will put one there.
void listing_put_part(Buffer *out, const uint8_t *bytes, unsigned size);
void listing_put_bits(Buffer *out, const char *name, unsigned word, int shift, int width);
void listing_put_number(const Assembler *as, Buffer *out, const Section *section, uint64_t address,
                        unsigned size);
