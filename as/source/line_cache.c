// Making the cache and emptying it. The statement loop does the looking up.
#include "as/source/line_cache.h"

// For a shorter file, the cache would cost more in page faults than it saves.
enum { SMALLEST_CACHED_FILE = 64 << 10 };

// Emptying the cache takes time, so it is given up if that is needed again and again.
enum { MOST_CACHE_RESETS = 64 };

void line_cache_start(Assembler *as) {
    size_t size = as->sources.current->end - as->sources.current->text;
    if (!as->line_cache && size >= SMALLEST_CACHED_FILE && !as->options.lists_lines)
        as->line_cache = arena_allocate_aligned(&as->arena, sizeof(LineCache), sizeof(CachedLine));
}

void forget_cached_lines(Assembler *as) {
    if (!as->line_cache || !as->has_cached_lines)
        return;
    as->has_cached_lines = false;
    if (++as->cache_reset_count > MOST_CACHE_RESETS)
        as->line_cache = NULL;
    else
        memset(as->line_cache, 0, sizeof *as->line_cache);
}
