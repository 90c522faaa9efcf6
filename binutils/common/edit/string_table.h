// Building an ELF string table. Equal strings are stored once, and a string that ends another
// shares its bytes: ".text" lies inside ".rela.text". A zeroed StringTable is empty and ready.
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/vector.h"

typedef struct TableString {
    Text text;
    uint32_t *offset;
    uint64_t key; // while it is being sorted
} TableString;

typedef VECTOR(TableString) StringTable;

// *offset is set later, by string_table_finish.
static inline void string_table_add(StringTable *table, const char *string, uint32_t *offset) {
    *offset = 0;
    if (string[0])
        VECTOR_PUSH(*table, (TableString){.text = text_of(string), .offset = offset});
}

// Frees the table, and returns its bytes.
Buffer string_table_finish(StringTable *table);
