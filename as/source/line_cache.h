// A compiler writes the same few thousand lines over and over, such as `movq -8(%rbp), %rax`. A
// line that mentions no symbol always gives the same bytes, so we remember them, and the next time
// copy them without parsing anything. Most lines of unoptimised code take this path.
//
// The cache is direct-mapped: a line's hash picks its one entry, and replaces what was there.
#pragma once

#include "as/assembler.h"
#include "lib/base/sixteen.h"

enum { LINE_CACHE_BITS = 12, LINE_BLOCKS = 3, LONGEST_CACHED_CODE = 14 };

// A line's text up to and including its newline, and then zeros.
typedef struct LineKey {
    Sixteen blocks[LINE_BLOCKS];
} LineKey;

typedef struct CachedLine {
    LineKey key;
    uint8_t code[LONGEST_CACHED_CODE];
    uint8_t size;
    bool is_instruction;
} CachedLine;

typedef struct LineCache {
    CachedLine entries[1 << LINE_CACHE_BITS];
} LineCache;

// Makes a cache, if the current source is worth one.
void line_cache_start(Assembler *as);

// For a change after which the same text may mean something else, such as a switch of syntax.
void forget_cached_lines(Assembler *as);

// Makes the key of the line at `at`, and returns its length; or 0 if the line is too long. It
// reads past the line's end, which the padding of every source allows.
static inline size_t line_key(const char *at, LineKey *key) {
    static const uint64_t ONES_THEN_ZEROS[4 * LINE_BLOCKS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                              UINT64_MAX, UINT64_MAX, UINT64_MAX};
    Sixteen first = load_block(at), second = load_block(at + BLOCK_SIZE),
            third = load_block(at + BLOCK_SIZE + BLOCK_SIZE);
    uint64_t newlines = (uint64_t)mask_of_block(bytes_equal(first, '\n')) |
                        (uint64_t)mask_of_block(bytes_equal(second, '\n')) << 16 |
                        (uint64_t)mask_of_block(bytes_equal(third, '\n')) << 32;
    if (!newlines)
        return 0;
    size_t length = __builtin_ctzll(newlines) + 1;
    const char *mask = (const char *)ONES_THEN_ZEROS + sizeof *key - length;
    key->blocks[0] = first & load_block(mask);
    key->blocks[1] = second & load_block(mask + BLOCK_SIZE);
    key->blocks[2] = third & load_block(mask + BLOCK_SIZE + BLOCK_SIZE);
    return length;
}

static inline CachedLine *line_cache_entry(LineCache *cache, const LineKey *key) {
    TwoWords words = (TwoWords)key->blocks[0] + ((TwoWords)key->blocks[1] << 3) +
                     ((TwoWords)key->blocks[2] << 5);
    uint64_t hash = (words[0] * 0xff51afd7ed558ccdU + words[1]) * 0x9e3779b97f4a7c15U;
    return &cache->entries[hash >> (64 - LINE_CACHE_BITS)];
}

static inline bool line_keys_equal(const LineKey *a, const LineKey *b) {
    Sixteen same = (Sixteen)((a->blocks[0] == b->blocks[0]) & (a->blocks[1] == b->blocks[1]) &
                             (a->blocks[2] == b->blocks[2]));
    return mask_of_block(same) == 0xffff;
}

// The cache is larger than the processor's nearest. While one line is assembled in full, the entry
// of the next can be on its way.
static inline void line_cache_prefetch(LineCache *cache, const char *at) {
    LineKey key;
    if (line_key(at, &key))
        __builtin_prefetch(line_cache_entry(cache, &key));
}
