// Sixteen bytes at a time, as a vector of GNU C: & | ^ and ~ work on all of them at once, and a
// comparison gives -1 or 0 in each. Bit N of a mask stands for byte N.
//
// This is the one place that knows the instructions of the machine that mini runs on. Whatever uses
// one has a portable form beside it.
#pragma once

#include "lib/base/common.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK_SIZE = 16 };

typedef int8_t Sixteen __attribute__((vector_size(BLOCK_SIZE)));
typedef uint8_t UnsignedSixteen __attribute__((vector_size(BLOCK_SIZE)));
typedef uint16_t EightPairs __attribute__((vector_size(BLOCK_SIZE)));
typedef uint64_t TwoWords __attribute__((vector_size(BLOCK_SIZE)));

typedef Sixteen UnalignedSixteen __attribute__((aligned(1), may_alias));

static inline Sixteen load_block(const char *at) {
    return *(const UnalignedSixteen *)at;
}

static inline void store_block(char *at, Sixteen block) {
    *(UnalignedSixteen *)at = block;
}

// A block whose first `count` bytes are all ones, and the rest zero.
static inline Sixteen first_bytes(size_t count) {
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return load_block((const char *)ones_then_zeros + BLOCK_SIZE - count);
}

static inline Sixteen bytes_equal(Sixteen block, int8_t c) {
    return (Sixteen)(block == c);
}

// Bytes above 127 count as negative.
static inline Sixteen bytes_below(Sixteen block, int8_t limit) {
    return (Sixteen)(block < limit);
}

// The range is slid down to start at -128, so that one signed comparison tests both ends.
static inline Sixteen bytes_between(Sixteen block, int low, int high) {
    Sixteen slid = (Sixteen)((UnsignedSixteen)block + (uint8_t)(128 - low));
    return bytes_below(slid, (int8_t)(high - low - 127));
}

// The top bit of each byte.
static inline unsigned mask_of_block(Sixteen block) {
#ifdef __SSE2__
    return _mm_movemask_epi8((__m128i)block);
#else // the product moves each of eight bits by its own distance, into the top byte
    const uint64_t tops = 0x8080808080808080U, gathering = 0x0002040810204081U;
    TwoWords words = (TwoWords)block;
    return (words[0] & tops) * gathering >> 56 | (words[1] & tops) * gathering >> 56 << 8;
#endif
}

// How many bytes of a comparison's result are -1.
static inline unsigned count_matches(Sixteen matches) {
#ifdef __SSE2__
    __m128i sums = _mm_sad_epu8((__m128i)-matches, _mm_setzero_si128());
    return _mm_cvtsi128_si32(sums) + _mm_extract_epi16(sums, 4);
#else // the product adds up the bytes in its top one
    TwoWords words = (TwoWords)-matches;
    return (words[0] + words[1]) * 0x0101010101010101U >> 56;
#endif
}

// Sixteen numbers, each below 256, as bytes.
static inline Sixteen narrow_pairs(EightPairs first, EightPairs second) {
#ifdef __SSE2__
    return (Sixteen)_mm_packus_epi16((__m128i)first, (__m128i)second);
#else
    Sixteen bytes = {0};
    for (int i = 0; i < BLOCK_SIZE / 2; i++) {
        bytes[i] = (int8_t)first[i];
        bytes[i + BLOCK_SIZE / 2] = (int8_t)second[i];
    }
    return bytes;
#endif
}
