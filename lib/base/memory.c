#include "lib/base/memory.h"

#include "lib/diag/diag.h"

#include <stdio.h>

// Not through fatal(), which needs memory.
void out_of_memory(void) {
    fprintf(stderr, "%s: error: out of memory\n", diag_program_name);
    exit(EXIT_FAILURE);
}

static void *checked(void *memory) {
    if (!memory)
        out_of_memory();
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
