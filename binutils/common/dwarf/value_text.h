// Printing the value of an attribute.
#pragma once

#include "binutils/common/dwarf/values.h"

// Prints the value as a report of entries does, but without any explanation after it.
void put_value(const Unit *unit, const FormValue *value, char separator);

// Prints a block's bytes, each followed by a space.
void put_byte_block(Buffer *out, Reader block);
