// For --encoding: the parts of an instruction, and the fields of bits within them.
#include "as/x86/instruction.h"
#include "as/x86/jumps.h"

enum { EVEX_SIZE = 4 };

static const char *const PART_NAMES[PART_COUNT] = {"prefix", "REX", "VEX",          "opcode",
                                                   "ModRM",  "SIB", "displacement", "immediate"};

// The register fields are shown as they are meant, though VEX stores them inverted.
static void explain_vex(Buffer *out, const uint8_t *bytes, unsigned size) {
    uint8_t last = bytes[size - 1];
    listing_put_bits(out, "R", ~bytes[1], 7, 1);
    if (size == 3) {
        listing_put_bits(out, "X", ~bytes[1], 6, 1);
        listing_put_bits(out, "B", ~bytes[1], 5, 1);
        listing_put_bits(out, "map", bytes[1], 0, 5);
        listing_put_bits(out, "W", last, 7, 1);
    }
    listing_put_bits(out, "vvvv", ~last, 3, 4);
    listing_put_bits(out, "L", last, 2, 1);
    listing_put_bits(out, "pp", last, 0, 2);
}

static void explain_evex(Buffer *out, const uint8_t *bytes) {
    listing_put_bits(out, "RXBR'", ~bytes[1], 4, 4);
    listing_put_bits(out, "map", bytes[1], 0, 3);
    listing_put_bits(out, "W", bytes[2], 7, 1);
    listing_put_bits(out, "vvvv", ~bytes[2], 3, 4);
    listing_put_bits(out, "pp", bytes[2], 0, 2);
    listing_put_bits(out, "z", bytes[3], 7, 1);
    listing_put_bits(out, "LL", bytes[3], 5, 2);
    listing_put_bits(out, "b", bytes[3], 4, 1);
    listing_put_bits(out, "V'", ~bytes[3], 3, 1);
    listing_put_bits(out, "aaa", bytes[3], 0, 3);
}

static void explain_part(Buffer *out, Part part, const uint8_t *bytes, unsigned size) {
    if (part == PART_REX) {
        for (int bit = 3; bit >= 0; bit--)
            listing_put_bits(out, (char[]){"BXRW"[bit], '\0'}, *bytes, bit, 1);
    } else if (part == PART_VEX && size == EVEX_SIZE) {
        explain_evex(out, bytes);
    } else if (part == PART_VEX) {
        explain_vex(out, bytes, size);
    } else if (part == PART_MODRM || part == PART_SIB) {
        listing_put_bits(out, part == PART_SIB ? "scale" : "mod", *bytes, 6, 2);
        listing_put_bits(out, part == PART_SIB ? "index" : "reg", *bytes, 3, 3);
        listing_put_bits(out, part == PART_SIB ? "base" : "rm", *bytes, 0, 3);
    }
}

void list_parts(const Assembler *as, Buffer *out, const ListedStatement *statement) {
    const Fragment *fragment = statement->begin.fragment;
    const Section *section = fragment->section;
    Parts parts = statement->parts;
    if (statement->end.fragment != fragment && fragment->tail == TAIL_JUMP) {
        parts.sizes[PART_DISPLACEMENT] = jump_distance_size(fragment);
        parts.sizes[PART_OPCODE] = fragment->tail_size - parts.sizes[PART_DISPLACEMENT];
    }
    uint64_t address = position_address(statement->begin);
    for (Part part = 0; part < PART_COUNT; address += parts.sizes[part++]) {
        unsigned size = parts.sizes[part];
        if (!size)
            continue;
        const uint8_t *bytes = (const uint8_t *)section->bytes.bytes + address;
        listing_put_part(out, bytes, size);
        put_format(out, "%-*s", part == PART_PREFIX || part == PART_OPCODE ? 0 : 13,
                   part == PART_VEX && size == EVEX_SIZE ? "EVEX" : PART_NAMES[part]);
        if (part == PART_DISPLACEMENT || part == PART_IMMEDIATE)
            listing_put_number(as, out, section, address, size);
        else
            explain_part(out, part, bytes, size);
        put_char(out, '\n');
    }
}
