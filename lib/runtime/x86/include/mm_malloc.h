/* Aligned memory for vectors. */
#ifndef __MINI_MM_MALLOC_H
#define __MINI_MM_MALLOC_H

#include <stdlib.h>

/* stdlib.h hides posix_memalign in the strict dialects. */
extern int __mini_posix_memalign(void **, size_t, size_t) __asm__("posix_memalign");

static __inline__ void *_mm_malloc(size_t __size, size_t __alignment) {
    void *__memory;
    if (__alignment < sizeof __memory)
        __alignment = sizeof __memory;
    return __mini_posix_memalign(&__memory, __alignment, __size) ? NULL : __memory;
}

static __inline__ void _mm_free(void *__memory) {
    free(__memory);
}

#endif
