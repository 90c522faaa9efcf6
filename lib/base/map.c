// Open addressing with linear probing, kept at most half full.
#include "lib/base/map.h"

#include "lib/base/memory.h"

enum { SMALLEST_CAPACITY = 16 };

static MapEntry *find_entry(const Map *map, Text key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && text_equal(key, (Text){entry->key, entry->length})))
            return entry;
    }
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = MAX(2 * old.capacity, SMALLEST_CAPACITY);
    map->entries = allocate_zeroed(map->capacity, sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key)
            *find_entry(map, (Text){entry->key, entry->length}, entry->hash) = *entry;
    }
    free(old.entries);
}

void *map_get(const Map *map, Text key) {
    return map->count ? find_entry(map, key, text_hash(key))->value : NULL;
}

void **map_slot(Map *map, Text key) {
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = text_hash(key);
    MapEntry *entry = find_entry(map, key, hash);
    if (!entry->key) {
        *entry = (MapEntry){key.length ? key.bytes : "", key.length, hash, NULL};
        map->count++;
    }
    return &entry->value;
}

void map_put(Map *map, Text key, void *value) {
    *map_slot(map, key) = value;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
