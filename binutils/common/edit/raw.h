// What the formats that are only a picture of memory share.
#pragma once

#include "binutils/common/edit/image.h"

typedef struct Stretch {
    uint64_t address;
    Span span;
    bool is_gap; // between sections, or after the last
} Stretch;

typedef VECTOR(Stretch) Stretches;

// Memory from the lowest loaded byte to the highest, or to --pad-to, in order and with no holes.
Stretches loaded_stretches(Image *image);

// RAW_INTEL_HEX or RAW_S_RECORDS if the file starts like one of those, or else RAW_NONE.
RawFormat recognise_records(Text file);

// The kinds of record in Intel hex.
enum {
    HEX_DATA,
    HEX_END,
    HEX_SEGMENT,       // later addresses are from 16 times this
    HEX_SEGMENT_START, // the entry point, as a segment and an offset
    HEX_UPPER_HALF,    // of later addresses
    HEX_START,
};

// How many bytes the address takes in S0 to S9. There is no S4.
static inline unsigned s_record_address_size(unsigned type) {
    return (const uint8_t[]){2, 2, 3, 4, 0, 2, 3, 4, 3, 2}[type];
}
