// <sanitizer/asan_interface.h>, by which a program with an allocator of its own has that checked.
#include "lib/runtime/checks/address/threads.h"
#include "lib/runtime/include/sanitizer/asan_interface.h"

void __mini_abandon_frames(void);

// How many bytes from its start may be touched.
static size_t usable_in(uintptr_t granule) {
    uint8_t shadow = *shadow_of(granule);
    return !shadow ? GRANULE : shadow < GRANULE ? shadow : 0;
}

static void set_usable(uintptr_t granule, size_t count) {
    *shadow_of(granule) = count ? count % GRANULE : POISON_BY_USER;
}

// Shadow can say only that a granule's first bytes are usable. So at the ends of a region,
// poisoning may do less than it is asked, and unpoisoning more.
ENTRY void __asan_poison_memory_region(const volatile void *region, size_t size) {
    uintptr_t start = (uintptr_t)region, end = start + size;
    this_thread();
    for (uintptr_t at = start - start % GRANULE; size && at < end; at += GRANULE) {
        size_t kept = at < start ? start - at : 0, usable = usable_in(at);
        if (at + usable <= end && kept < usable)
            set_usable(at, kept);
    }
}

ENTRY void __asan_unpoison_memory_region(const volatile void *region, size_t size) {
    uintptr_t start = (uintptr_t)region & -GRANULE, end = (uintptr_t)region + size;
    uintptr_t last = end - end % GRANULE;
    this_thread();
    if (size)
        unpoison(start, last - start);
    if (size && end - last > usable_in(last))
        set_usable(last, end - last);
}

ENTRY int __asan_address_is_poisoned(const volatile void *address) {
    this_thread();
    return !usable_length((uintptr_t)address, 1);
}

ENTRY void *__asan_region_is_poisoned(void *region, size_t size) {
    this_thread();
    size_t usable = usable_length((uintptr_t)region, size);
    return usable < size ? (char *)region + usable : NULL;
}

ENTRY void __asan_handle_no_return(void) {
    __mini_abandon_frames();
}

// Lent frames belong to no particular stack, so a switch of stacks has nothing to save.
ENTRY void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size) {
    Thread *thread = this_thread();
    if (saved)
        *saved = NULL;
    thread->former_fiber = thread->fiber;
    thread->fiber = (Fiber){bottom, size};
}

ENTRY void __sanitizer_finish_switch_fiber(void *saved, const void **bottom, size_t *size) {
    const Thread *thread = this_thread();
    Fiber former = thread->former_fiber;
    (void)saved;
    if (!former.size)
        former = (Fiber){(const char *)thread->stack_top - USUAL_STACK, USUAL_STACK};
    if (bottom)
        *bottom = former.bottom;
    if (size)
        *size = former.size;
}
