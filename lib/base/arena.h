// An arena hands out zeroed memory by moving a pointer, and takes it all back at once. Objects
// that die together share one. A zeroed Arena is empty and ready; each belongs to one thread.
#pragma once

#include "lib/base/common.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)0)
#endif

enum { ARENA_ALIGNMENT = 8 };

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    char *next;
    size_t room;       // bytes left after `next`
    ArenaChunk *used;  // the current chunk, then the earlier ones
    ArenaChunk *spare; // chunks that arena_reset cleared
} Arena;

void arena_add_chunk(Arena *arena, size_t size);

// Advice for an empty arena that will grow to about this size: megabytes then come as huge pages.
void arena_expect(Arena *arena, size_t size);

// The result is aligned to 8 bytes, which is too little for long double and __int128.
static inline void *arena_allocate(Arena *arena, size_t size) {
    size_t rounded = align_up(size, ARENA_ALIGNMENT);
    if (UNLIKELY(rounded >= arena->room))
        arena_add_chunk(arena, rounded);
    void *memory = arena->next;
    arena->next += rounded;
    arena->room -= rounded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

static inline void *arena_allocate_aligned(Arena *arena, size_t size, size_t alignment) {
    if (alignment <= ARENA_ALIGNMENT)
        return arena_allocate(arena, size);
    char *memory = arena_allocate(arena, size + alignment - ARENA_ALIGNMENT);
    return memory + (-(uintptr_t)memory & (alignment - 1));
}

#define ARENA_ARRAY(arena, Type, count)                                                            \
    ((Type *)arena_allocate_aligned(arena, sizeof(Type) * (count), _Alignof(Type)))
#define ARENA_NEW(arena, Type) ARENA_ARRAY(arena, Type, 1)

// A copy of the bytes with a NUL after them, so it serves for strings and arrays alike.
void *arena_copy(Arena *arena, const void *bytes, size_t size);

// Frees what was allocated since `earlier` was copied from the arena, unless a chunk began
// meanwhile.
void arena_rewind(Arena *arena, const Arena *earlier);

// Both free every object; arena_reset keeps the memory to use again.
void arena_reset(Arena *arena);
void arena_release(Arena *arena);
