// The value of an attribute. Its form says how it is stored: as a number of some size, a string, a
// block of bytes, or an index into a table in another section.
#pragma once

#include "binutils/common/dwarf/units.h"

typedef struct Value {
    uint64_t form;
    uint64_t number;
    Reader block; // also for a string in place, and for 16 bytes of data
} Value;

Value read_value(const Unit *unit, Reader *reader, const AttributeSpec *spec);

// NULL if the value is not a string.
const char *value_string(const Unit *unit, const Value *value);

// Follows an index to the address or the offset of a list; any other value is itself.
uint64_t value_resolved(const Unit *unit, const Value *value);

bool is_block_form(uint64_t form);
bool is_address_index_form(uint64_t form);
bool is_string_index_form(uint64_t form);

// Whether the attribute's value, if a block, is an expression; and whether it is a location list.
bool takes_expression(uint64_t attribute);
bool is_location_list(const Unit *unit, uint64_t attribute, uint64_t form);
