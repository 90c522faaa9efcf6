// A pattern is the text of an instruction with holes for the parts that its head leaves open:
//
//     48 83 /0     addq   $<immediate>,<address>
//
// Programs use a few thousand heads over and over, so each pattern is made once and remembered.
// Printing an instruction is then a matter of filling in the holes.
#pragma once

#include "binutils/objdump/x86/meaning.h"
#include "lib/base/buffer.h"

// These stand in the text. The first is one byte, and the others each start a ValueHole.
typedef enum Hole { HOLE_ADDRESS = 1, HOLE_NUMBER, HOLE_TARGET, LAST_HOLE = HOLE_TARGET } Hole;

typedef struct ValueHole {
    uint8_t kind;
    uint8_t offset, encoded_size; // of the value, from the end of the address
    uint8_t shown_size;
} ValueHole;

enum { LONGEST_PATTERN = 255 };

typedef struct Pattern {
    const char *text;
    uint8_t text_length;
    uint8_t fixed_length;       // if not 0, the instruction is invalid and ends here
    uint8_t immediate_length;   // otherwise it ends this far after the address
    uint8_t displacement_scale; // multiplies a one-byte displacement
    uint8_t index_size;         // as in Meaning
} Pattern;

// Appends the pattern's text to `text`, and leaves its fields `text` and `text_length` unset.
Pattern pattern_make(Buffer *text, const Encoding *given, const Dialect *dialect,
                     Capstone *capstone);

// Appends the names of the prefixes that the instruction does not use, each with a space after it.
// `meaning` is NULL if there is no valid instruction.
void put_prefixes(Buffer *text, const Encoding *encoding, const Meaning *meaning);
const char *prefix_name(uint8_t byte, unsigned mode);

// ",pt" or ",pn" if a segment prefix predicts a conditional jump; otherwise "".
const char *branch_hint(const Encoding *encoding);
