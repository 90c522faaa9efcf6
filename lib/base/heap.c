// The first touch of each 4 KiB page stops the program while the kernel finds, clears and accounts
// for it, and exit undoes that page by page. For a short file this is a third of a stage's life.
// One huge page of 2 MiB costs about as much as forty small ones, and holds all that such a file
// needs.
//
// The kernel gives a huge page only for an aligned, untouched range that madvise has marked. So
// malloc is told to extend its heap in long strides, each stride is marked, and one block that is
// never used fills the heap up to the first aligned address:
//
//     | the C library's | filler, untouched | huge page | huge page | ...      | <- sbrk(0)
//
// All this is only advice. With another malloc, or a kernel that declines, nothing changes.
#include "lib/base/heap.h"

#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    STRIDE = 8 * HUGE_PAGE,
    FIRST_FILLER = 256 << 10,       // more than malloc has in hand when main begins
    LARGEST_IN_HEAP = 4 * HUGE_PAGE // a larger block is mapped, and can grow without being copied
};

static void *volatile filler;
static _Atomic(char *) marked_end; // NULL unless the heap is huge

static bool mark(char *start, char *end) {
    start -= (uintptr_t)start % HUGE_PAGE;
    return madvise(start, end - start, MADV_HUGEPAGE) == 0;
}

// Touching one end of a huge page brings in the other.
static bool is_present(char *address) {
    unsigned char state = 0;
    size_t page = getpagesize();
    return mincore(address - (uintptr_t)address % page, 1, &state) == 0 && state & 1;
}

void heap_use_huge_pages(void) {
    mallopt(M_TOP_PAD, STRIDE);
    mallopt(M_TRIM_THRESHOLD, 4 * STRIDE);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    char *start = filler = malloc(FIRST_FILLER), *end = sbrk(0);
    uintptr_t room = (uintptr_t)end - (uintptr_t)start;
    if (!start || room < STRIDE || room > 2 * STRIDE)
        return;
    // malloc has written a few bytes after the block, and will again after the longer one.
    size_t length = align_up((uintptr_t)start + FIRST_FILLER + 64, HUGE_PAGE) - (uintptr_t)start;
    char *first = end - (room - length);
    if (!mark(first, end))
        return;
    filler = realloc(start, length);
    if (!is_present(first + HUGE_PAGE - 1))
        return;
    mallopt(M_ARENA_MAX, 1); // or each thread would get a heap of its own, of small pages
    marked_end = end;
}

void heap_expect_input(size_t size) {
    if (size >= HUGE_PAGE / 4 && !filler)
        heap_use_huge_pages();
}

bool heap_is_huge(void) {
    return marked_end;
}

void heap_note_growth(void) {
    char *start = marked_end, *end = start ? sbrk(0) : NULL;
    if (end == start)
        return;
    marked_end = end;
    if (end > start)
        mark(start, end);
}
