// Memory and loops for the passes. A link frees almost nothing, since nearly everything that it
// builds is needed until the output is written.
#include "ld/link.h"

#include <sys/mman.h>

enum {
    SMALL_CHUNK = 64 << 10,
    HUGE_PAGE = 2 << 20,
    SMALL_LINK = 256 << 10, // past this much memory, huge pages are cheaper than small ones
    SYMBOLS_PER_TASK = 1024,
};

Machine machine;
_Thread_local char *staged_section;

typedef struct Supply {
    char *next;
    size_t room, total;
} Supply;

static _Thread_local Supply supply;

static char *map_zeros(size_t size, int flags) {
    flags |= MAP_PRIVATE | MAP_ANONYMOUS;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED)
        out_of_memory();
    return memory;
}

char *permanent_huge_pages(size_t size) {
    size = align_up(size, HUGE_PAGE);
    char *memory = map_zeros(size + HUGE_PAGE, MAP_NORESERVE);
    memory += -(uintptr_t)memory & (HUGE_PAGE - 1);
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

// Either way spares the fault that each 4 KiB page would otherwise take at its first use.
static void refill(size_t size) {
    if (supply.total + size < SMALL_LINK) {
        supply.room = align_up(size + 1, SMALL_CHUNK);
        supply.next = map_zeros(supply.room, MAP_POPULATE);
    } else {
        supply.room = align_up(size + 1, HUGE_PAGE);
        supply.next = permanent_huge_pages(supply.room);
    }
    supply.total += supply.room;
    ASAN_POISON_MEMORY_REGION(supply.next, supply.room);
}

void *permanent(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        out_of_memory();
    size_t rounded = align_up(bytes, 8);
    if (UNLIKELY(rounded >= supply.room))
        refill(rounded);
    void *memory = supply.next;
    supply.next += rounded;
    supply.room -= rounded;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memory;
}

typedef struct Loop {
    Link *link;
    void (*file_task)(Link *link, InputFile *file);
    void (*symbol_task)(Link *link, Symbol *symbol);
} Loop;

static void visit_object(void *context, size_t index) {
    const Loop *loop = context;
    loop->file_task(loop->link, loop->link->objects.items[index]);
}

void for_each_object(Link *link, void (*task)(Link *link, InputFile *file)) {
    parallel_for_apart(link->objects.count, visit_object, &(Loop){.link = link, .file_task = task});
}

static void visit_globals(void *context, size_t batch) {
    const Loop *loop = context;
    const Symbols *globals = &loop->link->globals;
    size_t end = MIN((batch + 1) * SYMBOLS_PER_TASK, globals->count);
    for (size_t i = batch * SYMBOLS_PER_TASK; i < end; i++)
        loop->symbol_task(loop->link, globals->items[i]);
}

void for_each_global(Link *link, void (*task)(Link *link, Symbol *symbol)) {
    size_t batches = link->globals.count / SYMBOLS_PER_TASK + 1;
    parallel_for_apart(batches, visit_globals, &(Loop){.link = link, .symbol_task = task});
}

uint64_t assign_shares(Link *link, size_t field_offset, uint64_t start) {
    for (size_t i = 0; i < link->objects.count; i++) {
        Share *share = (Share *)((char *)link->objects.items[i] + field_offset);
        share->start = start;
        start += share->count;
    }
    return start;
}
