// The build ID lets a debugger match a program with its separate debug information. It need only
// differ when the output does, so it is a fast hash of the image, not a cryptographic one.
//
// The image is hashed in parts, each together with its offset, and the digests are added up. So the
// parts may be taken in any order, by any thread. A section of debug information is a part of its
// own, and is taken as soon as it is written, while it is still in the processor's cache.
#include "ld/synthetic/synthetic.h"
#include "lib/floating/wide.h"

enum { BLOCK_SIZE = 256 << 10, LANES = 4 };

typedef struct Digest {
    uint64_t lanes[LANES];
} Digest;

typedef struct Part {
    uint64_t offset, size;
} Part;

typedef struct Hasher {
    const Link *link;
    VECTOR(Part) parts;
} Hasher;

static struct {
    _Alignas(64) Digest sum; // each has a line of the cache to itself
} threads[PARALLEL_MOST_THREADS];

// Takes 16 bytes with one multiplication: each bit of either word affects most of the product.
static ALWAYS_INLINE uint64_t absorb(uint64_t lane, const char *words) {
    UnsignedWide product =
        (UnsignedWide)(load64(words) ^ 0x9e3779b97f4a7c15U) * (load64(words + 8) ^ lane);
    return lane + ((uint64_t)product ^ (uint64_t)(product >> 64));
}

// The lanes do not wait for each other, so the processor works on all four at once.
static Digest hash_bytes(const char *bytes, size_t size, uint64_t offset) {
    uint64_t a = hash_mix(size, 1), b = hash_mix(a, offset), c = hash_mix(b, 2), d = hash_mix(c, 3);
    char last[64] = {0};
    size_t whole = size - size % sizeof last;
    memcpy(last, bytes + whole, size - whole);
    for (size_t at = 0; at <= whole; at += sizeof last) {
        const char *words = at < whole ? bytes + at : last;
        a = absorb(a, words);
        b = absorb(b, words + 16);
        c = absorb(c, words + 32);
        d = absorb(d, words + 48);
    }
    for (int round = 0; round < 2; round++) { // let every lane depend on every other
        a = hash_mix(a, d);
        b = hash_mix(b, a);
        c = hash_mix(c, b);
        d = hash_mix(d, c);
    }
    return (Digest){{a, b, c, d}};
}

static void add_digest(Digest *sum, Digest more) {
    for (int i = 0; i < LANES; i++)
        sum->lanes[i] += more.lanes[i];
}

static void hash_part(const char *bytes, Part part) {
    add_digest(&threads[parallel_thread].sum, hash_bytes(bytes, part.size, part.offset));
}

static bool needs_hash(const Link *link) {
    return is_present(link->made.build_id) && !link->options.build_id;
}

void plan_build_id(const Link *link) {
    for (size_t i = 0; i < link->outputs.count && needs_hash(link); i++) {
        OutputSection *output = link->outputs.items[i];
        output->is_hashed_by_member = is_final_once_written(link, output);
    }
}

void hash_member(const Link *link, const InputSection *section) {
    if (section->size)
        hash_part(section_image(link, section),
                  (Part){section->output->offset + section->offset, section->size});
}

static void add_blocks(Hasher *hasher, uint64_t start, uint64_t end) {
    for (; start < end; start += BLOCK_SIZE)
        VECTOR_PUSH(hasher->parts, (Part){start, MIN(end - start, BLOCK_SIZE)});
}

static void hash_block(void *context, size_t index) {
    const Hasher *hasher = context;
    Part part = hasher->parts.items[index];
    hash_part(hasher->link->image + part.offset, part);
}

void write_build_id(const Link *link) {
    if (!needs_hash(link))
        return;
    Hasher hasher = {.link = link};
    uint64_t at = 0;
    for (size_t i = 0; i < link->outputs.count; i++) {
        const OutputSection *output = link->outputs.items[i];
        if (output->is_hashed_by_member) {
            add_blocks(&hasher, at, output->offset);
            at = output->offset + output->size;
        }
    }
    add_blocks(&hasher, at, link->file_size);
    parallel_for_apart(hasher.parts.count, hash_block, &hasher);
    Digest digest = {0};
    for (size_t i = 0; i < PARALLEL_MOST_THREADS; i++)
        add_digest(&digest, threads[i].sum);
    memcpy(section_image(link, link->made.build_id) + NOTE_HEADER_SIZE, &digest,
           link->options.build_id_size);
}
