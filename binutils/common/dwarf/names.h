// The words for DWARF's numbers, as GNU's tools print them.
#pragma once

#include "lib/base/buffer.h"

void put_tag_name(Buffer *out, uint64_t tag);
void put_attribute_name(Buffer *out, uint64_t attribute); // padded to a column
void put_form_name(Buffer *out, uint64_t form, bool with_prefix);

// For an attribute whose value is one of an enumeration, a tab and that in brackets.
void put_enumerator(Buffer *out, uint64_t attribute, uint64_t value);

// "rsp"; or "r7", if the machine's names are not known. With its number, "r7 (rsp)".
void put_register_name(Buffer *out, unsigned machine, uint64_t number, bool with_number);
