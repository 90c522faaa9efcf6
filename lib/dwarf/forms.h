// A value's form says how it is stored: as a number of some size, a string, a block of bytes, or an
// index into a table in another section.
#pragma once

#include "lib/dwarf/reader.h"

enum { OLDEST_VERSION = 2, NEWEST_VERSION = 5 };

// What the size of a form may depend on. Each table's header gives these.
typedef struct FormSizes {
    unsigned version, offset_size, address_size;
} FormSizes;

typedef struct FormValue {
    uint64_t form;
    uint64_t number;
    Reader block; // the bytes of a block or of 16 bytes of data; otherwise it is at the value
} FormValue;

// DW_FORM_implicit_const gives 0: its value is kept in the abbreviation.
FormValue read_form(FormSizes sizes, Reader *reader, uint64_t form);

// How many bytes a value of this form takes, if that is known without reading it.
#define VARYING_SIZE SIZE_MAX
size_t form_size(FormSizes sizes, uint64_t form);

bool is_block_form(uint64_t form);
bool is_local_reference_form(uint64_t form); // to an entry, by its offset in the same unit
bool is_address_index_form(uint64_t form);
bool is_string_index_form(uint64_t form);
