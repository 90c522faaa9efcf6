// A shuffle as a plan for each byte of its result, and the shapes that such a plan may have.
#pragma once

#include "cc1/x86/select/vectors.h"

// A byte of the result comes from an offset in the first source, or from SECOND plus one in the
// second, or is ANY_LANE.
enum { SECOND = LARGEST_VECTOR };

typedef struct Shuffle {
    Operand sources[2];
    uint8_t from[LARGEST_VECTOR];
    unsigned size;
    bool is_floating;
    bool is_single;      // the sources are one, and `from` never names the second
    bool is_second_zero; // and so each of its bytes is said to stay in its place
} Shuffle;

// Puts a plan in the form that the members above describe, with the first source in use.
void normalize_shuffle(Shuffle *shuffle);

// Whether the bytes move in whole lanes of this width. If so, gives each lane's `from`, divided by
// the width.
bool moves_lanes(const Shuffle *shuffle, unsigned width, uint8_t *lanes);

// Whether every byte stays in its own piece of this size: with 1, in its place.
bool stays_within(const Shuffle *shuffle, unsigned size);

// Whether every piece of 16 bytes has the same plan, in such lanes. If so, gives the plan as the
// order of an IR_SHUFFLE of 16 bytes.
bool repeats_lanes(const Shuffle *shuffle, unsigned width, uint8_t *order);

// Whether an instruction that does this to each piece of 16 bytes would do. `pattern` is an order
// of bytes, and `operands` gets the sources in the order that the instruction needs.
bool fits_pattern(const Shuffle *shuffle, const uint8_t pattern[SSE_SIZE], Operand operands[2]);

// The part that comes from one source.
Shuffle part_of_shuffle(const Shuffle *shuffle, unsigned source);
