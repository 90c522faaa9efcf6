// Names the prefixes before a mnemonic. Of several of one kind only the last takes effect, and it
// is not shown if the operands or the mnemonic already tell of it. Processors have given old
// prefixes new meanings on certain instructions, and there they have new names too.
#include "binutils/objdump/x86/pattern.h"

#include "binutils/objdump/x86/registers.h"

const char *prefix_name(uint8_t byte, unsigned mode) {
    static const char *const rex_names[] = {
        "rex",   "rex.B",  "rex.X",  "rex.XB",  "rex.R",  "rex.RB",  "rex.RX",  "rex.RXB",
        "rex.W", "rex.WB", "rex.WX", "rex.WXB", "rex.WR", "rex.WRB", "rex.WRX", "rex.WRXB"};
    switch (prefix_kind(byte, mode)) {
    case HAS_REX: return rex_names[byte & REX_BITS];
    case HAS_SEGMENT: return segment_name(byte);
    case HAS_OPERAND_SIZE: return mode == 16 ? "data32" : "data16";
    case HAS_ADDRESS_SIZE: return mode == 32 ? "addr16" : "addr32";
    case HAS_REPEAT: return byte == PREFIX_REP ? "repz" : "repnz";
    case HAS_LOCK: return "lock";
    case HAS_WAIT: return "fwait";
    default: return NULL;
    }
}

static bool is_within(unsigned opcode, unsigned first, unsigned last) {
    return opcode >= first && opcode <= last;
}

static bool is_conditional_jump(unsigned opcode) {
    return is_within(opcode, 0x70, 0x7f) || is_within(opcode, MAP_0F + 0x80, MAP_0F + 0x8f);
}

static bool is_near_indirect_branch(const Encoding *encoding) {
    return encoding->opcode == 0xff && (encoding->reg == 2 || encoding->reg == 4);
}

static bool is_near_branch(const Encoding *encoding) {
    unsigned opcode = encoding->opcode;
    return is_conditional_jump(opcode) || opcode == 0xc2 || opcode == 0xc3 || opcode == 0xe8 ||
           opcode == 0xe9 || opcode == 0xeb || is_near_indirect_branch(encoding);
}

// The string instructions that compare nothing, so that `repz` is plain `rep`.
static bool is_string_copy(unsigned opcode) {
    return is_within(opcode, 0x6c, 0x6f) || is_within(opcode, 0xa4, 0xa5) ||
           is_within(opcode, 0xaa, 0xad);
}

static bool can_be_locked(const Encoding *encoding) {
    unsigned opcode = encoding->opcode, reg = encoding->reg;
    switch (opcode) {
    case 0x80:
    case 0x81:
    case 0x82:
    case 0x83: return reg != 7;
    case 0xf6:
    case 0xf7: return reg == 2 || reg == 3;
    case 0xfe:
    case 0xff: return reg <= 1;
    case MAP_0F + 0xba: return reg >= 5;
    case MAP_0F + 0xc7: return reg == 1;
    case MAP_0F + 0xab:
    case MAP_0F + 0xb0:
    case MAP_0F + 0xb1:
    case MAP_0F + 0xb3:
    case MAP_0F + 0xbb:
    case MAP_0F + 0xc0:
    case MAP_0F + 0xc1: return true;
    default: return opcode < 0x38 && opcode % 8 <= 1;
    }
}

// Whether a repeat prefix asks the processor to elide a lock.
static bool elides_lock(const Encoding *encoding, uint8_t byte) {
    unsigned opcode = encoding->opcode;
    bool is_exchange = is_within(opcode, 0x86, 0x87);
    bool is_store = is_within(opcode, 0x88, 0x89) || is_within(opcode, 0xc6, 0xc7);
    return encoding->has_memory &&
           (is_exchange || (is_store && byte == PREFIX_REP && encoding->selector == byte) ||
            (encoding->prefixes & HAS_LOCK && can_be_locked(encoding)));
}

static bool has_prefix(const Encoding *encoding, unsigned from, uint8_t byte) {
    return memchr(encoding->bytes + from, byte, encoding->prefix_end - from) != NULL;
}

const char *branch_hint(const Encoding *encoding) {
    bool is_taken = has_prefix(encoding, 0, PREFIX_DS);
    if (encoding->scheme != SCHEME_LEGACY || is_taken == has_prefix(encoding, 0, PREFIX_CS) ||
        !(is_conditional_jump(encoding->opcode) || is_within(encoding->opcode, 0xe0, 0xe3)))
        return "";
    return is_taken ? ",pt" : ",pn";
}

static const char *repeat_name(const Encoding *encoding, uint8_t byte) {
    if (byte == PREFIX_REP && is_string_copy(encoding->opcode))
        return "rep";
    if (byte == PREFIX_REPNE && is_near_branch(encoding))
        return "bnd";
    if (elides_lock(encoding, byte))
        return byte == PREFIX_REP ? "xrelease" : "xacquire";
    return prefix_name(byte, encoding->mode);
}

static bool is_last_of_kind(const Encoding *encoding, unsigned index, unsigned kind) {
    while (++index < encoding->prefix_end)
        if (prefix_kind(encoding->bytes[index], encoding->mode) == kind)
            return false;
    return true;
}

// NULL if the prefix is not shown.
static const char *shown_name(const Encoding *encoding, const Meaning *meaning, unsigned index) {
    uint8_t byte = encoding->bytes[index];
    unsigned kind = prefix_kind(byte, encoding->mode), used = meaning->used_prefixes;
    bool is_last = is_last_of_kind(encoding, index, kind);
    if (kind == HAS_WAIT)
        return NULL;
    if (kind == HAS_REX) {
        bool is_used = byte & REX_BITS ? !(byte & REX_BITS & ~used) : used & HAS_REX;
        return is_used && encoding->scheme == SCHEME_LEGACY ? NULL
                                                            : prefix_name(byte, encoding->mode);
    }
    if (kind == HAS_SEGMENT && is_last && encoding->scheme == SCHEME_LEGACY &&
        is_near_indirect_branch(encoding) && has_prefix(encoding, 0, PREFIX_DS))
        return "notrack";
    if (is_last && used & kind)
        return NULL;
    if (kind == HAS_REPEAT && encoding->scheme == SCHEME_LEGACY &&
        !has_prefix(encoding, index + 1, byte))
        return repeat_name(encoding, byte);
    return prefix_name(byte, encoding->mode);
}

void put_prefixes(Buffer *text, const Encoding *encoding, const Meaning *meaning) {
    for (unsigned i = 0; i < encoding->prefix_end; i++) {
        const char *name = meaning ? shown_name(encoding, meaning, i)
                                   : prefix_name(encoding->bytes[i], encoding->mode);
        if (name) {
            put_string(text, name);
            put_char(text, ' ');
        }
    }
}
