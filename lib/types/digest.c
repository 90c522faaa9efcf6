// The digest by which a signature stands for a struct's members. It is built on 32-bit FNV-1a, and
// is stored in objects, so it can never change.
#include "lib/types/signature.h"

#define FNV_START 2166136261U
#define FNV_PRIME 16777619U

static uint32_t add_to_digest(uint32_t digest, uint8_t byte) {
    return (digest ^ byte) * FNV_PRIME;
}

uint32_t member_digest(Text name, uint64_t offset_in_bits, char sign) {
    uint32_t digest = FNV_START;
    for (size_t i = 0; i < name.length; i++)
        digest = add_to_digest(digest, name.bytes[i]);
    for (unsigned shift = 0; shift < 32; shift += 8)
        digest = add_to_digest(digest, offset_in_bits >> shift);
    digest = add_to_digest(digest, sign);
    // FNV is nearly linear. Without this, two members that swap places would often keep their sum.
    return digest * (digest >> 16 | 1);
}
