// Writing the columns of readelf's tables. The tables of a big library have millions of cells, so
// these do not use printf.
#pragma once

#include "binutils/readelf/readelf.h"

typedef struct Named {
    uint32_t number;
    char name[28];
} Named;

// NULL if the table lacks it.
const char *find_named(const Named *table, size_t count, uint64_t number);
#define NAME_IN(table, number) find_named(table, COUNT_OF(table), number)

// The names of the set bits, lowest first, parted by `separator`. `names` is a list with a | after
// each. Returns the bits that it has no name for.
uint64_t put_bit_names(Buffer *out, uint64_t bits, const char *names, const char *separator);

// Each fills `width` columns, or more if it must.
void put_left(Buffer *out, const char *word, size_t width);
void put_right(Buffer *out, const char *word, size_t width);
void put_decimal(Buffer *out, uint64_t value, size_t width);

// A name from the file. Unless -W is given it is cut to `width` columns, and ends in "[...]".
// A negative width also pads it to that many. Returns the columns taken.
size_t put_fitted_name(const Subject *subject, const char *name, int width);

// Outside the columns of a table, a section's name is cut only if it is very long.
static inline void put_section_name(Buffer *out, const char *name) {
    enum { LONGEST_SECTION_NAME = 256 };
    put_name_with_carets(out, (Text){name, strnlen(name, LONGEST_SECTION_NAME)});
}

// "1 entry", "2 entries".
void put_entry_count(Buffer *out, uint64_t count);

// "libx.a(x.o)", or with square brackets if the archive is thin.
void put_member_name(Buffer *out, const Input *input, Text member);

// "DYN (Shared object file)".
void put_file_type(const Subject *subject);

void put_machine_name(Buffer *out, unsigned machine);
void put_machine_flags(Buffer *out, unsigned machine, uint32_t flags);

// NULL if unknown. A name that had to be put together is kept in `room`.
enum { RELOCATION_NAME_ROOM = 64 };
const char *any_relocation_name(unsigned machine, uint32_t type, char room[RELOCATION_NAME_ROOM]);

// The version that follows a dynamic symbol's name, and the "@" or "@@" before it; or NULL.
const Version *shown_version(const SymbolTable *table, size_t index, const char **separator);
