// Lays out the meaning of an instruction as a pattern, in AT&T or Intel syntax.
#include "binutils/objdump/x86/pattern.h"

#include "binutils/objdump/x86/registers.h"

enum { MNEMONIC_WIDTH = 6 };
enum { REGISTER_BX = 3, REGISTER_SI = 6, REGISTER_DI = 7 };

typedef struct Layout {
    Buffer *text;
    const Encoding *encoding;
    const Meaning *meaning;
    bool is_intel;
} Layout;

static void put_register(const Layout *layout, const char *name) {
    if (!layout->is_intel)
        put_char(layout->text, '%');
    put_string(layout->text, name);
}

static void put_segment(const Layout *layout, uint8_t prefix) {
    put_register(layout, segment_name(prefix));
    put_char(layout->text, ':');
}

static void put_hole(const Layout *layout, Hole hole, unsigned offset, unsigned encoded_size,
                     unsigned size) {
    put_bytes(layout->text, &(ValueHole){hole, offset, encoded_size, size}, sizeof(ValueHole));
}

static void put_size_keyword(const Layout *layout, unsigned size) {
    static const char *const keywords[] = {
        [1] = "BYTE",   [2] = "WORD",     [4] = "DWORD",    [6] = "FWORD",   [8] = "QWORD",
        [10] = "TBYTE", [16] = "XMMWORD", [32] = "YMMWORD", [64] = "ZMMWORD"};
    const Meaning *meaning = layout->meaning;
    if (!layout->is_intel || size >= COUNT_OF(keywords) || !keywords[size])
        return;
    bool is_one_number = size == 16 && meaning->operands[0].name[0] != 'x' &&
                         (starts_with(meaning->mnemonic, "cmpxchg") || meaning->mnemonic[0] == 'i');
    put_string(layout->text, is_one_number ? "OWORD" : keywords[size]);
    put_string(layout->text, meaning->broadcast_count ? " BCST " : " PTR ");
}

// Intel syntax counts the copies only where no register implies the vector's length.
static bool shows_broadcast_count(const Layout *layout) {
    const Meaning *meaning = layout->meaning;
    if (!meaning->broadcast_count || !layout->is_intel)
        return meaning->broadcast_count;
    for (unsigned i = 0; i < meaning->operand_count; i++) {
        const Operand *operand = &meaning->operands[i];
        if (operand->kind == OPERAND_REGISTER &&
            (operand->size > 16 || operand->size == 16U << layout->encoding->vector_length))
            return false;
    }
    return true;
}

static void put_memory(const Layout *layout, const Operand *operand) {
    put_size_keyword(layout, operand->size);
    if (layout->encoding->segment)
        put_segment(layout, layout->encoding->segment);
    put_char(layout->text, HOLE_ADDRESS);
    if (shows_broadcast_count(layout))
        put_format(layout->text, "{1to%u}", layout->meaning->broadcast_count);
}

static void put_string_operand(const Layout *layout, const Operand *operand, uint8_t segment,
                               unsigned pointer) {
    put_size_keyword(layout, operand->size);
    put_segment(layout, segment);
    put_char(layout->text, layout->is_intel ? '[' : '(');
    put_register(layout, general_register_name(pointer, layout->encoding->address_size, false));
    put_char(layout->text, layout->is_intel ? ']' : ')');
}

static void put_far_address(const Layout *layout, const Operand *operand) {
    unsigned offset_size = operand->encoded_size - 2;
    put_string(layout->text, layout->is_intel ? "" : "$");
    put_hole(layout, HOLE_NUMBER, offset_size, 2, 2);
    put_string(layout->text, layout->is_intel ? ":" : ",$");
    put_hole(layout, HOLE_NUMBER, 0, offset_size, offset_size);
}

static void put_operand(const Layout *layout, unsigned index) {
    const Operand *operand = &layout->meaning->operands[index];
    uint8_t segment = layout->encoding->segment;
    unsigned offset = 0;
    for (unsigned i = 0; i < index; i++)
        offset += layout->meaning->operands[i].encoded_size;
    switch (operand->kind) {
    case OPERAND_REGISTER: put_register(layout, operand->name); break;
    case OPERAND_MEMORY: put_memory(layout, operand); break;
    case OPERAND_IMMEDIATE:
        put_string(layout->text, layout->is_intel ? "" : "$");
        put_hole(layout, HOLE_NUMBER, offset, operand->encoded_size, operand->size);
        break;
    case OPERAND_TARGET: put_hole(layout, HOLE_TARGET, offset, operand->encoded_size, 0); break;
    case OPERAND_OFFSET:
        if (segment || layout->is_intel)
            put_segment(layout, segment);
        put_hole(layout, HOLE_NUMBER, offset, operand->encoded_size, operand->encoded_size);
        break;
    case OPERAND_FAR_ADDRESS: put_far_address(layout, operand); break;
    case OPERAND_SOURCE: put_string_operand(layout, operand, segment, REGISTER_SI); break;
    case OPERAND_DESTINATION: put_string_operand(layout, operand, PREFIX_ES, REGISTER_DI); break;
    case OPERAND_TABLE: put_string_operand(layout, operand, segment, REGISTER_BX); break;
    case OPERAND_PORT: put_string(layout->text, layout->is_intel ? "dx" : "(%dx)"); break;
    case OPERAND_NIBBLE:
        put_format(layout->text, "%s0x%x", layout->is_intel ? "" : "$",
                   layout->encoding->bytes[layout->encoding->address_end] & 15);
        break;
    case OPERAND_ONE: put_char(layout->text, '1'); break;
    }
}

static void put_mask(const Layout *layout) {
    const Encoding *encoding = layout->encoding;
    if (encoding->mask)
        put_format(layout->text, "{%sk%u}%s", layout->is_intel ? "" : "%", encoding->mask,
                   encoding->is_zeroing ? "{z}" : "");
}

// The index of the operand that the rounding is written beside, or -1.
static int rounded_operand(const Layout *layout) {
    const Meaning *meaning = layout->meaning;
    if (!meaning->rounding)
        return -1;
    int index = meaning->operand_count - 1;
    const Operand *last = &meaning->operands[index];
    bool is_integer = last->kind == OPERAND_REGISTER && !strstr(last->name, "mm");
    return index - (last->kind == OPERAND_IMMEDIATE || (is_integer && !layout->is_intel));
}

static void put_operands(const Layout *layout) {
    static const char *const roundings[] = {"{rn-sae}", "{rd-sae}", "{ru-sae}", "{rz-sae}"};
    const Meaning *meaning = layout->meaning;
    const char *rounding =
        meaning->rounding == ROUNDING_CHOSEN ? roundings[layout->encoding->vector_length] : "{sae}";
    int count = meaning->operand_count, rounded = rounded_operand(layout);
    if (!layout->is_intel && meaning->operands[count - 1].kind == OPERAND_ONE)
        count--;
    if (!layout->is_intel && meaning->is_indirect)
        put_char(layout->text, '*');
    for (int i = 0; i < count; i++) {
        int index = layout->is_intel || meaning->keeps_order ? i : count - 1 - i;
        if (i)
            put_char(layout->text, ',');
        if (index == rounded && !layout->is_intel)
            put_format(layout->text, "%s,", rounding);
        put_operand(layout, index);
        if (index == 0)
            put_mask(layout);
        if (index == rounded && layout->is_intel)
            put_string(layout->text, rounding);
    }
}

// Marks the prefixes that the addresses among the operands take up.
static void use_address_prefixes(Meaning *meaning, const Encoding *encoding) {
    unsigned segment = encoding->segment ? HAS_SEGMENT : 0;
    for (unsigned i = 0; i < meaning->operand_count; i++) {
        switch (meaning->operands[i].kind) {
        case OPERAND_MEMORY:
            meaning->used_prefixes |= segment | HAS_ADDRESS_SIZE | REX_B;
            meaning->used_prefixes |= encoding->has_sib ? REX_X : 0;
            break;
        case OPERAND_OFFSET: meaning->used_prefixes |= segment; break;
        case OPERAND_SOURCE:
        case OPERAND_TABLE: meaning->used_prefixes |= HAS_SEGMENT | HAS_ADDRESS_SIZE; break;
        case OPERAND_DESTINATION: meaning->used_prefixes |= HAS_ADDRESS_SIZE; break;
        default: break;
        }
    }
}

static bool find_meaning(Meaning *meaning, const Encoding *encoding, const Dialect *dialect,
                         Capstone *capstone) {
    if (encoding->scheme == SCHEME_INVALID)
        return false;
    if (encoding->scheme != SCHEME_LEGACY)
        return meaning_from_vector_table(meaning, encoding, dialect);
    Verdict verdict = meaning_from_rows(meaning, encoding, dialect);
    return verdict == VERDICT_UNKNOWN ? meaning_from_capstone(meaning, encoding, capstone)
                                      : verdict == VERDICT_VALID;
}

// After an invalid opcode GNU's tools resume at the next byte, except in the x87's range, where
// they take every opcode to have an operand.
static bool stand_in_for_invalid(Meaning *meaning, const Encoding *encoding) {
    if (encoding->scheme != SCHEME_LEGACY || !is_x87_opcode(encoding->opcode))
        return false;
    *meaning = (Meaning){.mnemonic = "(bad)",
                         .operands = {{.kind = OPERAND_MEMORY}},
                         .operand_count = encoding->has_memory,
                         .is_spelled = true};
    return true;
}

Pattern pattern_make(Buffer *text, const Encoding *given, const Dialect *dialect,
                     Capstone *capstone) {
    Encoding encoding = *given;
    Meaning meaning = {0};
    size_t start = text->length;
    if (encoding.scheme == SCHEME_PREFIXES_ONLY) {
        put_prefixes(text, &encoding, NULL);
        text->length--; // the last space
        return (Pattern){.fixed_length = encoding.prefix_end};
    }
    if (!find_meaning(&meaning, &encoding, dialect, capstone) &&
        !stand_in_for_invalid(&meaning, &encoding)) {
        // As in GNU's listing, a field that should have been zero hides the prefixes.
        bool has_stray_fields =
            encoding.third_register & 15 || (encoding.is_zeroing && !encoding.mask);
        if (!has_stray_fields || encoding.scheme == SCHEME_INVALID)
            put_prefixes(text, &encoding, NULL);
        put_string(text, "(bad)");
        bool is_3dnow = encoding.scheme == SCHEME_LEGACY && encoding.opcode == MAP_0F + 0x0f;
        return (Pattern){.fixed_length = encoding.opcode_end - is_3dnow};
    }
    const char *hint = branch_hint(&encoding);
    if (meaning.is_indirect && encoding.segment == PREFIX_DS && !(encoding.reg & 1))
        encoding.segment = 0; // it means notrack
    use_address_prefixes(&meaning, &encoding);
    if (*hint && !dialect->is_intel)
        meaning.used_prefixes |= HAS_SEGMENT;
    spell_mnemonic(&meaning, &encoding, dialect);

    put_prefixes(text, &encoding, &meaning);
    put_string(text, meaning.mark ? meaning.mark : "");
    put_string(text, meaning.mnemonic);
    put_string(text, dialect->is_intel ? "" : hint);
    Pattern pattern = {.immediate_length = meaning.hidden_bytes,
                       .displacement_scale = MAX(meaning.displacement_scale, 1),
                       .index_size = meaning.index_size};
    if (meaning.operand_count) {
        put_repeated(text, ' ', 1 + MNEMONIC_WIDTH - MIN(text->length - start, MNEMONIC_WIDTH));
        put_operands(&(Layout){text, &encoding, &meaning, dialect->is_intel});
    }
    for (unsigned i = 0; i < meaning.operand_count; i++)
        pattern.immediate_length += meaning.operands[i].encoded_size;
    return pattern;
}
