// Doubling keeps the cost of a push constant, on average.
#include "lib/base/vector.h"

enum { SMALLEST_CAPACITY = 8 };

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t doubled = MAX(2 * *capacity, SMALLEST_CAPACITY);
    *capacity = MAX(needed, doubled);
    return reallocate(items, *capacity, item_size);
}
