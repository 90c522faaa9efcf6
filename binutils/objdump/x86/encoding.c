#include "binutils/objdump/x86/encoding.h"

enum { ESCAPE = 0x0f, VEX3 = 0xc4, VEX2 = 0xc5, EVEX = 0x62, XOP = 0x8f };
enum { MOST_PREFIXES = LONGEST_INSTRUCTION - 1 };

// Which opcodes of the one-byte and two-byte maps a ModRM byte follows, sixteen to a line.
static const char takes_modrm[] = "mmmm....mmmm...." // 00
                                  "mmmm....mmmm...."
                                  "mmmm....mmmm...."
                                  "mmmm....mmmm...."
                                  "................" // 40
                                  "................"
                                  "..mm.....m.m...."
                                  "................"
                                  "mmmmmmmmmmmmmmmm" // 80
                                  "................"
                                  "................"
                                  "................"
                                  "mm..mmmm........" // c0
                                  "mmmm....mmmmmmmm"
                                  "................"
                                  "......mm......mm"
                                  "mmmm.........m.m" // 0f 00
                                  "mmmmmmmmmmmmmmmm"
                                  "rrrr....mmmmmmmm" // r: registers only, whatever the mod field
                                  "................"
                                  "mmmmmmmmmmmmmmmm" // 0f 40
                                  "mmmmmmmmmmmmmmmm"
                                  "mmmmmmmmmmmmmmmm"
                                  "mmmmmmm.mm..mmmm"
                                  "................" // 0f 80
                                  "mmmmmmmmmmmmmmmm"
                                  "...mmmmm...mmmmm"
                                  "mmmmmmmmmmmmmmmm"
                                  "mmmmmmmm........" // 0f c0
                                  "mmmmmmmmmmmmmmmm"
                                  "mmmmmmmmmmmmmmmm"
                                  "mmmmmmmmmmmmmmmm";

unsigned prefix_kind(uint8_t byte, unsigned mode) {
    static const uint16_t kinds[256] = {
        [PREFIX_ES] = HAS_SEGMENT,
        [PREFIX_CS] = HAS_SEGMENT,
        [PREFIX_SS] = HAS_SEGMENT,
        [PREFIX_DS] = HAS_SEGMENT,
        [PREFIX_FS] = HAS_SEGMENT,
        [PREFIX_GS] = HAS_SEGMENT,
        [PREFIX_OPERAND_SIZE] = HAS_OPERAND_SIZE,
        [PREFIX_ADDRESS_SIZE] = HAS_ADDRESS_SIZE,
        [PREFIX_WAIT] = HAS_WAIT,
        [PREFIX_LOCK] = HAS_LOCK,
        [PREFIX_REPNE] = HAS_REPEAT,
        [PREFIX_REP] = HAS_REPEAT,
    };
    return mode == 64 && (byte & ~REX_BITS) == PREFIX_REX ? HAS_REX : kinds[byte];
}

static bool leads_to_x87(const Encoding *encoding) {
    unsigned at = encoding->prefix_end + 1;
    while (!encoding->prefix_end && at < MOST_PREFIXES &&
           prefix_kind(encoding->bytes[at], encoding->mode) & ~HAS_WAIT)
        at++;
    return is_x87_opcode(encoding->bytes[at]);
}

// False if the prefixes must stand alone: REX counts only just before the opcode.
static bool read_prefixes(Encoding *encoding) {
    for (; encoding->prefix_end < MOST_PREFIXES; encoding->prefix_end++) {
        uint8_t byte = encoding->bytes[encoding->prefix_end];
        unsigned kind = prefix_kind(byte, encoding->mode);
        if (!kind)
            return true;
        if (encoding->prefixes & HAS_REX)
            return false;
        // fwait is an instruction, but is shown as part of an x87 instruction that follows it.
        if (kind == HAS_WAIT && !leads_to_x87(encoding))
            return true;
        encoding->prefixes |= kind;
        if (kind == HAS_REX) {
            encoding->extension = byte & REX_BITS;
            encoding->prefixes |= encoding->extension;
        } else if (kind == HAS_SEGMENT) {
            if (encoding->mode != 64 || byte == PREFIX_FS || byte == PREFIX_GS)
                encoding->segment = byte;
        } else if (kind == HAS_REPEAT || (kind == HAS_OPERAND_SIZE && !encoding->selector)) {
            encoding->selector = byte;
        }
    }
    return false;
}

static const uint8_t *read_legacy_opcode(Encoding *encoding, const uint8_t *at) {
    if (*at == ESCAPE) {
        at++;
        encoding->opcode = *at == 0x38 ? MAP_0F38 : *at == 0x3a ? MAP_0F3A : MAP_0F;
        at += encoding->opcode != MAP_0F;
    }
    encoding->opcode += *at;
    encoding->has_modrm = encoding->opcode >= MAP_0F38 || takes_modrm[encoding->opcode] != '.';
    return at + 1;
}

// The bytes that introduce the vector encodings were once other instructions. They are told apart
// by a second byte that those instructions could not have.
static bool starts_vector_prefix(const uint8_t *at, unsigned mode) {
    if (at[0] == XOP)
        return at[1] & 0x18;
    return (at[0] == VEX3 || at[0] == VEX2 || at[0] == EVEX) && (mode == 64 || at[1] >= 0xc0);
}

static bool is_known_map(uint8_t introducer, unsigned map) {
    if (introducer == XOP)
        return map >= MAP_XOP8 && map <= MAP_XOP10;
    return (map >= MAP_0F && map <= MAP_0F3A) ||
           (introducer == EVEX && (map == MAP_5 || map == MAP_6));
}

// Register numbers are stored inverted in these prefixes.
static const uint8_t *read_vector_opcode(Encoding *encoding, const uint8_t *at) {
    static const uint8_t selectors[] = {0, PREFIX_OPERAND_SIZE, PREFIX_REP, PREFIX_REPNE};
    uint8_t introducer = *at++, first = *at++;
    uint8_t second = introducer == VEX2 ? first & 0x7f : *at++;
    unsigned map = introducer == VEX2 ? MAP_0F : (first & (introducer == EVEX ? 15 : 31)) << 8;
    encoding->scheme = introducer == EVEX ? SCHEME_EVEX : SCHEME_VEX;
    encoding->extension = (~first >> 5 & (introducer == VEX2 ? REX_R : 7)) | (second >> 7) * REX_W;
    encoding->third_register = ~second >> 3 & 15;
    encoding->vector_length = second >> 2 & 1;
    encoding->selector = selectors[second & 3];
    if (!is_known_map(introducer, map) || (introducer == EVEX && !(second & 4))) {
        encoding->scheme = SCHEME_INVALID;
        encoding->needed = at + 1 + (introducer == EVEX) - encoding->bytes;
        return encoding->bytes + encoding->prefix_end + 1 + is_known_map(introducer, map);
    }
    if (introducer == EVEX) {
        uint8_t third = *at++;
        encoding->has_high_reg = !(first & 0x10);
        encoding->is_zeroing = third >> 7;
        encoding->vector_length = third >> 5 & 3;
        encoding->is_broadcast = third >> 4 & 1;
        encoding->third_register |= third & 8 ? 0 : 16;
        encoding->mask = third & 7;
    }
    if (encoding->mode != 64) {
        encoding->extension &= REX_W;
        encoding->third_register &= 7;
        encoding->has_high_reg = false;
    }
    encoding->opcode = map + *at;
    encoding->has_modrm = introducer == EVEX || encoding->opcode != MAP_0F + 0x77; // vzeroupper
    return at + 1;
}

static const uint8_t *read_address(Encoding *encoding, const uint8_t *at) {
    unsigned base = encoding->rm, long_size = encoding->address_size == 2 ? 2 : 4;
    if (long_size == 4 && base == 4) {
        encoding->has_sib = true;
        encoding->sib = *at++;
        base = encoding->sib & 7;
    }
    if (encoding->mod == 0 && base != (long_size == 2 ? 6 : 5))
        return at;
    encoding->has_displacement = true;
    if (encoding->mod == 1) {
        encoding->displacement = (int8_t)*at;
        return at + 1;
    }
    encoding->displacement = long_size == 2 ? (int16_t)load16(at) : (int32_t)load32(at);
    return at + long_size;
}

static void read_modrm(Encoding *encoding, const uint8_t *at) {
    encoding->mod = *at >> 6;
    encoding->reg = *at >> 3 & 7;
    encoding->rm = *at & 7;
    encoding->head_end++;
    encoding->address_end++;
    bool is_register_only = encoding->scheme == SCHEME_LEGACY && encoding->opcode < MAP_0F38 &&
                            takes_modrm[encoding->opcode] == 'r';
    encoding->has_memory = encoding->mod != 3 && !is_register_only;
    if (encoding->has_memory)
        encoding->address_end = read_address(encoding, at + 1) - encoding->bytes;
}

void encoding_read(Encoding *encoding, const uint8_t *bytes, unsigned mode) {
    *encoding = (Encoding){.bytes = bytes, .mode = mode, .address_size = mode / 8};
    bool has_opcode = read_prefixes(encoding);
    if (encoding->prefixes & HAS_ADDRESS_SIZE)
        encoding->address_size = mode == 32 ? 2 : 4;
    const uint8_t *at = bytes + encoding->prefix_end;
    if (!has_opcode)
        encoding->scheme = SCHEME_PREFIXES_ONLY;
    else if (starts_vector_prefix(at, mode))
        at = read_vector_opcode(encoding, at);
    else
        at = read_legacy_opcode(encoding, at);
    encoding->opcode_end = encoding->head_end = encoding->address_end = at - bytes;
    if (encoding->has_modrm)
        read_modrm(encoding, at);
    encoding->needed = MAX(encoding->needed, encoding->head_end + encoding->has_sib);
}

unsigned encoding_operand_size(const Encoding *encoding) {
    if (encoding->mode == 64 && encoding->extension & REX_W)
        return 8;
    bool is_overridden = encoding->prefixes & HAS_OPERAND_SIZE;
    return is_overridden == (encoding->mode == 16) ? 4 : 2;
}

unsigned encoding_stack_size(const Encoding *encoding) {
    unsigned size = encoding_operand_size(encoding);
    return size == 4 && encoding->mode == 64 ? 8 : size;
}

bool encoding_has_selector_byte(const Encoding *encoding) {
    unsigned opcode = encoding->opcode;
    return opcode == MAP_0F + 0x0f || opcode == MAP_0F + 0xc2 || (opcode & ~0xffU) == MAP_0F3A ||
           (opcode & ~0xffU) == MAP_XOP8;
}
