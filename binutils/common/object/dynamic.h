// The dynamic section: the list of tags and values that tells the dynamic linker what to do.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/vector.h"

typedef enum DynamicKind {
    DYNAMIC_HEX,
    DYNAMIC_SIZE,
    DYNAMIC_COUNT,
    DYNAMIC_STRING, // an offset into the dynamic string table
    DYNAMIC_NOTHING,
} DynamicKind;

typedef struct DynamicTag {
    uint32_t tag;
    DynamicKind kind;
    char name[20];
} DynamicTag;

// NULL for a tag that is unknown, or particular to one processor.
const DynamicTag *dynamic_tag(uint64_t tag);

typedef VECTOR(GElf_Dyn) DynamicEntries;

// The entries in `bytes`, up to and including the first DT_NULL.
DynamicEntries dynamic_entries(const Object *object, Text bytes);
