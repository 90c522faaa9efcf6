// Finding the Name of a spelling, which is the commonest thing that the lexer does. Code that asks
// how long a word is guesses wrong for every other word, and a wrong guess costs more than the
// look-up. So a spelling is taken as whole blocks, with the bytes after its end masked to zero.
// That needs padded text: a block must be readable from its end, as it is in any source.
#pragma once

#include "cpp/token.h"
#include "lib/base/sixteen.h"

static inline Sixteen last_block(Text padded) {
    size_t rest = padded.length % BLOCK_SIZE;
    return load_block(padded.bytes + padded.length - rest) & first_bytes(rest);
}

static inline uint64_t hash_block(uint64_t hash, Sixteen block) {
    TwoWords words = (TwoWords)block;
    return (hash_mix(hash, words[0]) ^ words[1]) * 0xff51afd7ed558ccdU;
}

// Only the top of a product depends on every byte, and the table uses the bottom of a hash.
static inline uint32_t hash_of_name(Text padded) {
    uint64_t hash = 0;
    for (size_t i = 0; i + BLOCK_SIZE <= padded.length; i += BLOCK_SIZE)
        hash = __builtin_bswap64(hash_block(hash, load_block(padded.bytes + i)));
    return __builtin_bswap64(hash_block(hash, last_block(padded)));
}

static inline bool is_spelled(const Interned *name, Text padded) {
    if (name->length != padded.length)
        return false;
    Sixteen differences = last_block(padded) ^ last_block(interned_text(name));
    for (size_t i = 0; i + BLOCK_SIZE <= padded.length; i += BLOCK_SIZE)
        differences |= load_block(padded.bytes + i) ^ load_block(name->text + i);
    return mask_of_block(bytes_equal(differences, 0)) == 0xffff;
}

static ALWAYS_INLINE Name *find_hashed_name(const Interner *names, Text padded, uint32_t hash) {
    for (size_t i = hash;; i++) {
        Interned *name = names->slots[i & (names->capacity - 1)];
        if (!name || (name->hash == hash && LIKELY(is_spelled(name, padded))))
            return (Name *)name;
    }
}

// NULL if the spelling has no Name yet.
static inline Name *find_name(const Interner *names, Text padded) {
    return find_hashed_name(names, padded, hash_of_name(padded));
}

static ALWAYS_INLINE Name *find_or_add_name(Interner *names, Text padded) {
    uint32_t hash = hash_of_name(padded);
    Name *name = find_hashed_name(names, padded, hash);
    return LIKELY(name) ? name : (Name *)interner_add(names, padded, hash);
}
