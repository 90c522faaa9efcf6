// The sections that define symbol versions and that ask for them are both lists of lists, chained
// by relative offsets. This checks the chains and lays the records out in a row.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/vector.h"

// Among definitions, a parent is a version and its children are those that it inherits from.
// Among needs, a parent is a library and its children are the versions wanted from it.
typedef struct VersionRecord {
    bool is_child;
    uint64_t offset;
    const char *name;
    uint32_t hash;
    uint16_t flags, number;
    uint16_t revision, count; // of a parent
} VersionRecord;

typedef VECTOR(VersionRecord) VersionRecords;

// `section` is of type SHT_GNU_verdef or SHT_GNU_verneed, or is NULL. Damage is reported, and the
// records before it are kept.
bool version_records_load(VersionRecords *records, const Object *object, const Section *section);

// The same from data of type ELF_T_VDEF or ELF_T_VNEED, or NULL. It reports nothing.
bool version_records_read(VersionRecords *records, const Elf_Data *data, Text names);
