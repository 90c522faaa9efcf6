// Writing the columns of readelf's tables. The tables of a big library have millions of cells, so
// these do not use printf.
#pragma once

#include "binutils/readelf/subject.h"

typedef struct Named {
    uint32_t number;
    char name[28];
} Named;

// NULL if the table lacks it.
const char *find_named(const Named *table, size_t count, uint64_t number);
#define NAME_IN(table, number) find_named(table, COUNT_OF(table), number)

// The same for the numbers that each processor uses in its own way.
typedef struct MachineNamed {
    uint16_t machine;
    Named named;
} MachineNamed;

const char *find_machine_named(const MachineNamed *table, size_t count, unsigned machine,
                               uint64_t number);
#define MACHINE_NAME_IN(table, machine, number)                                                    \
    find_machine_named(table, COUNT_OF(table), machine, number)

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
