// Chunks come from the heap if that is made of huge pages. Otherwise they come straight from the
// kernel, and are populated when mapped: one system call is cheaper than a fault for each page.
#include "lib/base/arena.h"

#include "lib/base/heap.h"
#include "lib/base/memory.h"

#include <sys/mman.h>

enum {
    SMALLEST_CHUNK = 32 << 10,
    LARGEST_CHUNK = 512 << 10,
    PAGE_SIZE = 4096,
    HUGE_PAGE = 2 << 20
};

struct ArenaChunk {
    ArenaChunk *earlier;
    size_t size;   // with this header
    size_t filled; // bytes of `data` handed out; set when the chunk stops being current
    bool is_mapped;
    _Alignas(ARENA_ALIGNMENT) char data[];
};

static ArenaChunk *new_chunk(size_t size) {
    bool is_mapped = !heap_is_huge();
    ArenaChunk *chunk = is_mapped ? mmap(NULL, size, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0)
                                  : allocate_zeroed(size, 1);
    if (chunk == MAP_FAILED)
        out_of_memory();
    chunk->size = size;
    chunk->is_mapped = is_mapped;
    ASAN_POISON_MEMORY_REGION(chunk->data, size - sizeof *chunk);
    return chunk;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *earlier = chunk->earlier;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        if (chunk->is_mapped)
            munmap(chunk, chunk->size);
        else
            free(chunk);
        chunk = earlier;
    }
}

static void close_current_chunk(Arena *arena) {
    if (arena->used)
        arena->used->filled = arena->next - arena->used->data;
}

static void begin_chunk(Arena *arena, ArenaChunk *chunk) {
    chunk->earlier = arena->used;
    arena->used = chunk;
    arena->next = chunk->data;
    arena->room = chunk->size - sizeof *chunk;
}

void arena_add_chunk(Arena *arena, size_t size) {
    close_current_chunk(arena);
    size_t needed = align_up(size + sizeof(ArenaChunk) + 1, PAGE_SIZE);
    if (needed < size)
        out_of_memory();
    ArenaChunk *chunk = arena->spare;
    if (chunk && chunk->size >= needed) {
        arena->spare = chunk->earlier;
    } else {
        size_t usual = arena->used ? MIN(2 * arena->used->size, LARGEST_CHUNK) : SMALLEST_CHUNK;
        chunk = new_chunk(MAX(needed, usual));
    }
    begin_chunk(arena, chunk);
}

void arena_expect(Arena *arena, size_t size) {
    if (arena->used || size < HUGE_PAGE)
        return;
    size = align_up(size, HUGE_PAGE);
    ArenaChunk *chunk =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
        return;
    madvise(chunk, size, MADV_HUGEPAGE);
    *chunk = (ArenaChunk){.size = size, .is_mapped = true};
    ASAN_POISON_MEMORY_REGION(chunk->data, size - sizeof *chunk);
    begin_chunk(arena, chunk);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

void arena_rewind(Arena *arena, const Arena *earlier) {
    if (arena->used != earlier->used || arena->next == earlier->next)
        return;
    size_t size = arena->next - earlier->next;
    ASAN_UNPOISON_MEMORY_REGION(earlier->next, size);
    memset(earlier->next, 0, size);
    ASAN_POISON_MEMORY_REGION(earlier->next, size);
    *arena = *earlier;
}

void arena_reset(Arena *arena) {
    close_current_chunk(arena);
    while (arena->used) {
        ArenaChunk *chunk = arena->used;
        arena->used = chunk->earlier;
        if (chunk->size > LARGEST_CHUNK) { // made for one object, and unlikely to fit another
            chunk->earlier = NULL;
            free_chunks(chunk);
            continue;
        }
        ASAN_UNPOISON_MEMORY_REGION(chunk->data, chunk->filled);
        memset(chunk->data, 0, chunk->filled);
        ASAN_POISON_MEMORY_REGION(chunk->data, chunk->filled);
        chunk->earlier = arena->spare;
        arena->spare = chunk;
    }
    arena->next = NULL;
    arena->room = 0;
}

void arena_release(Arena *arena) {
    free_chunks(arena->used);
    free_chunks(arena->spare);
    *arena = (Arena){0};
}
