// The flags of a section, as letters for -S and as words for -t. Some bits mean one thing on one
// processor or system, and another thing elsewhere.
#pragma once

#include "binutils/readelf/subject.h"

void put_flag_letters(const Subject *subject, uint64_t flags);
void put_flag_words(const Subject *subject, uint64_t flags);

// What the letters mean.
void print_flag_key(Buffer *out, const Object *object);
