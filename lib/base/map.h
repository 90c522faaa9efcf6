// A hash table from text to pointers. The keys are not copied, so they must outlive the table.
// A zeroed Map is empty and ready.
#pragma once

#include "lib/base/text.h"

typedef struct MapEntry {
    const char *key; // NULL in a free entry
    uint32_t length, hash;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count, capacity;
} Map;

// The key's value, or NULL.
void *map_get(const Map *map, Text key);

// Where the key's value is kept, which holds NULL if the key is new. Good until the next insertion.
void **map_slot(Map *map, Text key);

void map_put(Map *map, Text key, void *value);
void map_free(Map *map);
