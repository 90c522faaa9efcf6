// The hash tables of dynamic symbols, which we read in libraries and write in the output.
#pragma once

#include "ld/machine.h"

#include <limits.h>

// .gnu.hash is this header, a Bloom filter of words, the buckets, and one 32-bit hash for
// each symbol from `first_symbol` on, whose low bit marks the end of its bucket.
typedef struct __attribute__((packed)) GnuHashHeader {
    uint32_t bucket_count, first_symbol, filter_words, filter_shift;
} GnuHashHeader;

static inline uint64_t gnu_hash_chains_offset(const GnuHashHeader *header) {
    return sizeof *header + header->filter_words * machine.word_size +
           header->bucket_count * sizeof(uint32_t);
}

// Where in the filter a name's word is, in bytes.
static inline uint64_t gnu_hash_word_offset(uint32_t hash, uint32_t filter_words) {
    return hash / CHAR_BIT & (filter_words - 1) * machine.word_size;
}

// The two bits that a name sets in its word of the filter.
static inline uint64_t gnu_hash_bits(uint32_t hash, uint32_t shift) {
    uint32_t last_bit = machine.word_size * CHAR_BIT - 1;
    return 1ULL << (hash & last_bit) | 1ULL << (hash >> shift & last_bit);
}

// The hash of the .gnu.hash section.
static inline uint32_t gnu_hash(const char *name, size_t length) {
    uint32_t hash = 5381;
    for (size_t i = 0; i < length; i++)
        hash = hash * 33 + (uint8_t)name[i];
    return hash;
}

// The hash of the older .hash section, and of version names.
static inline uint32_t sysv_hash(const char *name, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = (hash << 4) + (uint8_t)name[i];
        hash ^= (hash >> 24) & 0xf0;
    }
    return hash & 0x0fffffff;
}
