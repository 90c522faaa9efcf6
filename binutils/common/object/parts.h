// A file as size and objdump see it: parts that have a name, a size and some flags. A part is
// usually a section. A core file has no sections worth the name, so its parts are its segments and
// notes.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/arena.h"
#include "lib/base/vector.h"

// In the order in which they are listed.
typedef enum PartFlag {
    PART_CONTENTS = 1 << 0,
    PART_ALLOC = 1 << 1,
    PART_LOAD = 1 << 2,
    PART_RELOC = 1 << 3,
    PART_READONLY = 1 << 4,
    PART_CODE = 1 << 5,
    PART_DATA = 1 << 6,
    PART_DEBUGGING = 1 << 7,
    PART_EXCLUDE = 1 << 8,
    PART_OCTETS = 1 << 9,
    PART_THREAD_LOCAL = 1 << 10,
    PART_GROUP = 1 << 11,
    PART_LINK_ONCE = 1 << 12,
} PartFlag;

typedef struct Part {
    const char *name;
    uint64_t address, load_address, size, file_offset, alignment;
    unsigned flags;
    const Section *section;     // NULL if it is made from a segment or a bare file
    const Section *relocations; // or NULL
} Part;

typedef VECTOR(Part) Parts;

// The part that a section makes, taken to be loaded at its own address.
Part part_of_section(const Object *object, const Section *section);

// Where the section is stored, in a ROM for instance, before it is copied to where it runs.
uint64_t section_load_address(const GElf_Shdr *header, const GElf_Phdr *segments, size_t count);

// Returns the command line of the program that left the core file, or NULL. It and the names of the
// parts are kept in `arena`. Damage is reported.
const char *add_core_parts(Parts *parts, const Object *object, Arena *arena);
