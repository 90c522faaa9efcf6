// A compiler writes the same few thousand lines over and over, such as `movq -8(%rbp), %rax`. A
// line that mentions no symbol always gives the same bytes, so we remember them, and the next time
// copy them without parsing anything. Most lines of unoptimised code take this path.
//
// The cache is direct-mapped: a line's hash picks its one entry, and replaces what was there.
#pragma once

#include "as/assembler.h"

#include <emmintrin.h>

enum { LINE_CACHE_BITS = 12, LINE_BLOCKS = 3, LONGEST_CACHED_CODE = 14 };

// A line's text up to and including its newline, and then zeros.
typedef struct LineKey {
    __m128i blocks[LINE_BLOCKS];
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
    const __m128i *text = (const __m128i *)at, newline = _mm_set1_epi8('\n');
    __m128i first = _mm_loadu_si128(text), second = _mm_loadu_si128(text + 1),
            third = _mm_loadu_si128(text + 2);
    uint64_t newlines = (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(first, newline)) |
                        (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(second, newline)) << 16 |
                        (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(third, newline)) << 32;
    if (!newlines)
        return 0;
    size_t length = __builtin_ctzll(newlines) + 1;
    const __m128i *mask = (const __m128i *)((const char *)ONES_THEN_ZEROS + sizeof *key - length);
    key->blocks[0] = _mm_and_si128(first, _mm_loadu_si128(mask));
    key->blocks[1] = _mm_and_si128(second, _mm_loadu_si128(mask + 1));
    key->blocks[2] = _mm_and_si128(third, _mm_loadu_si128(mask + 2));
    return length;
}

static inline CachedLine *line_cache_entry(LineCache *cache, const LineKey *key) {
    __m128i sum = _mm_add_epi64(_mm_add_epi64(key->blocks[0], _mm_slli_epi64(key->blocks[1], 3)),
                                _mm_slli_epi64(key->blocks[2], 5));
    uint64_t words[2];
    _mm_storeu_si128((__m128i *)words, sum);
    uint64_t hash = (words[0] * 0xff51afd7ed558ccdU + words[1]) * 0x9e3779b97f4a7c15U;
    return &cache->entries[hash >> (64 - LINE_CACHE_BITS)];
}

static inline bool line_keys_equal(const LineKey *a, const LineKey *b) {
    __m128i same = _mm_and_si128(_mm_cmpeq_epi8(a->blocks[0], b->blocks[0]),
                                 _mm_cmpeq_epi8(a->blocks[1], b->blocks[1]));
    same = _mm_and_si128(same, _mm_cmpeq_epi8(a->blocks[2], b->blocks[2]));
    return _mm_movemask_epi8(same) == 0xffff;
}
