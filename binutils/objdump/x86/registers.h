// The names of registers, without the % of AT&T syntax. Sizes are in bytes.
#pragma once

#include "lib/base/common.h"

// Without a REX prefix, the byte registers 4 to 7 are ah, ch, dh and bh.
const char *general_register_name(unsigned number, unsigned size, bool has_rex);

// What comes before the number of a vector register: "xmm", "ymm" or "zmm".
const char *vector_family(unsigned size);

// The segment that a prefix chooses, and "ds" for none.
const char *segment_name(uint8_t prefix);
