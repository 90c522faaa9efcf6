// The scanners examine source text a block of sixteen bytes at a time. Bit N of a mask stands for
// byte N. A block may reach past the end of the text, into the padding that follows every file.
#pragma once

#include "lib/base/common.h"

#include <emmintrin.h>

enum { BLOCK_SIZE = sizeof(__m128i) };

static inline __m128i load_block(const char *at) {
    return _mm_loadu_si128((const __m128i *)at);
}

static inline __m128i bytes_equal(__m128i block, char c) {
    return _mm_cmpeq_epi8(block, _mm_set1_epi8(c));
}

// The range is slid down to start at -128, so that one signed comparison tests both ends.
static inline __m128i bytes_between(__m128i block, char low, char high) {
    __m128i slid = _mm_add_epi8(block, _mm_set1_epi8((char)(128 - low)));
    return _mm_cmplt_epi8(slid, _mm_set1_epi8((char)(high - low - 127)));
}

// The mask of ASCII letters, digits and underscores.
static inline unsigned word_bytes(__m128i block) {
    __m128i letters = bytes_between(_mm_or_si128(block, _mm_set1_epi8(0x20)), 'a', 'z');
    __m128i others = _mm_or_si128(bytes_between(block, '0', '9'), bytes_equal(block, '_'));
    return _mm_movemask_epi8(_mm_or_si128(letters, others));
}

// Passes over them.
static inline const char *skip_word(const char *at) {
    for (;; at += BLOCK_SIZE) {
        unsigned stops = word_bytes(load_block(at)) ^ 0xffff;
        if (LIKELY(stops))
            return at + __builtin_ctz(stops);
    }
}
