// The build ID lets a debugger match a program with its separate debug information. It need only
// differ when the output does, so it is a fast hash of the image, not a cryptographic one. Blocks
// are hashed in parallel, and then their digests are hashed.
#include "ld/synthetic/synthetic.h"

enum { BLOCK_SIZE = 256 << 10, LANES = 4 };

typedef struct Digest {
    uint64_t lanes[LANES];
} Digest;

typedef struct Hasher {
    const Link *link;
    Digest *digests;
} Hasher;

// The lanes do not wait for each other, so the processor works on all four at once.
static Digest hash_bytes(const char *bytes, size_t size) {
    uint64_t a = size, b = 1, c = 2, d = 3;
    char last[sizeof(Digest)] = {0};
    size_t whole = size - size % sizeof last;
    memcpy(last, bytes + whole, size - whole);
    for (size_t at = 0; at <= whole; at += sizeof last) {
        const char *words = at < whole ? bytes + at : last;
        a = hash_mix(a, load64(words));
        b = hash_mix(b, load64(words + 8));
        c = hash_mix(c, load64(words + 16));
        d = hash_mix(d, load64(words + 24));
    }
    for (int round = 0; round < 2; round++) { // let every lane depend on every other
        a = hash_mix(a, d);
        b = hash_mix(b, a);
        c = hash_mix(c, b);
        d = hash_mix(d, c);
    }
    return (Digest){{a, b, c, d}};
}

static void hash_block(void *context, size_t index) {
    const Hasher *hasher = context;
    uint64_t start = index * BLOCK_SIZE, size = MIN(hasher->link->file_size - start, BLOCK_SIZE);
    hasher->digests[index] = hash_bytes(hasher->link->image + start, size);
}

void write_build_id(const Link *link) {
    if (!is_present(link->made.build_id) || link->options.build_id)
        return;
    size_t blocks = (link->file_size + BLOCK_SIZE - 1) / BLOCK_SIZE;
    Hasher hasher = {link, NEW_ARRAY(Digest, blocks)};
    parallel_for(blocks, hash_block, &hasher);
    Digest digest = hash_bytes((const char *)hasher.digests, blocks * sizeof(Digest));
    memcpy(section_image(link, link->made.build_id) + NOTE_HEADER_SIZE, &digest,
           link->options.build_id_size);
}
