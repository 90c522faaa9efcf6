// The C library's allocator, asked for at least one byte so that NULL always means failure.
#include "lib/base/memory.h"

#include "lib/base/heap.h"

static void *checked(void *memory) {
    if (!memory)
        out_of_memory();
    heap_note_growth();
    return memory;
}

void *allocate(size_t size) {
    return checked(malloc(MAX(size, 1)));
}

void *allocate_zeroed(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, MAX(count, 1), size));
}
