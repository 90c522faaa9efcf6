// A growable array of any type. A zeroed vector is empty and ready:
//
//     VECTOR(int) primes = {0};
//     VECTOR_PUSH(primes, 2);
//     for (size_t i = 0; i < primes.count; i++) ... primes.items[i] ...
//
// Growing moves the items. The macros evaluate the vector more than once, and the value that is
// pushed must not itself change the vector.
#pragma once

#include "lib/base/memory.h"

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// Makes room for `total` items. The new ones are not initialised.
#define VECTOR_RESERVE(vector, total)                                                              \
    (UNLIKELY((size_t)(total) > (vector).capacity)                                                 \
         ? (void)((vector).items = vector_grow((vector).items, &(vector).capacity, (total),        \
                                               sizeof *(vector).items))                            \
         : (void)0)

#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, (vector).count + 1), (vector).items[(vector).count] = (__VA_ARGS__),   \
     (void)(vector).count++)

// Makes the vector `total` zeroed items long.
#define VECTOR_ZERO(vector, total)                                                                 \
    ((vector).count = (total), VECTOR_RESERVE(vector, (vector).count + 1),                         \
     (void)memset((vector).items, 0, (vector).count * sizeof *(vector).items))

#define VECTOR_POP(vector) ((vector).items[--(vector).count])
#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])
// The place after the last item. An empty vector's items may be NULL, to which C adds not even 0.
#define VECTOR_END(vector) ((vector).count ? (vector).items + (vector).count : (vector).items)
#define VECTOR_FREE(vector) (free((vector).items), (void)memset(&(vector), 0, sizeof(vector)))

// `compare` is as for qsort.
#define VECTOR_SORT(vector, compare)                                                               \
    ((vector).count > 1 ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare)   \
                        : (void)0)

typedef VECTOR(const char *) Strings;
