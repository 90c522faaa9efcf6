// What turns the lines of an ARCH.def into an array of RelocationType.
#pragma once

#include "lib/elf/relocations/relocations.h"

// The fields that any machine has. A table may define more.
#define FIELD_NONE                                                                                 \
    { 0 }
#define FIELD_BYTES(count)                                                                         \
    { .width = (count), .bits = 8 * (count) }
#define FIELD_MARK(count)                                                                          \
    { .width = (count) }

#define TYPE_ROW(number, name, formula, field, range, modifier)                                    \
    [number] = {FORMULA_##formula, RANGE_##range, FIELD_##field, #name, modifier},
