// The value of an attribute, and what it refers to in other sections.
#pragma once

#include "binutils/common/dwarf/units.h"

static inline FormValue read_value(const Unit *unit, Reader *reader, const AttributeSpec *spec) {
    FormValue value = read_form(sizes_of(unit), reader, spec->form);
    if (value.form == DW_FORM_implicit_const)
        value.number = spec->constant;
    return value;
}

// NULL if the value is not a string.
const char *value_string(const Unit *unit, const FormValue *value);

// The same for a name in the header of a line table: a NameFinder.
const char *find_line_name(FormSizes sizes, const FormValue *name);

// Follows an index to the address or the offset of a list; any other value is itself.
uint64_t value_resolved(const Unit *unit, const FormValue *value);

// Whether the attribute's value, if a block, is an expression; and whether it is a location list.
bool takes_expression(uint64_t attribute);
bool is_location_list(const Unit *unit, uint64_t attribute, uint64_t form);
