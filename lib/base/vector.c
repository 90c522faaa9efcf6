#include "lib/base/vector.h"

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t doubled = MAX(2 * *capacity, 8);
    *capacity = MAX(needed, doubled);
    return reallocate(items, *capacity, item_size);
}
