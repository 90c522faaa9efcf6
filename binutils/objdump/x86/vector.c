// The meaning of an instruction that VEX, XOP or EVEX encodes, from the table that the assembler
// uses too. lib/x86/table.h explains its notation. The rows of an opcode are tried in order; but
// one that names the last byte, as vcmpltps does, is preferred to one that shows it as a number.
#include "binutils/objdump/x86/meaning.h"

#include "binutils/objdump/x86/registers.h"
#include "lib/base/buffer.h"
#include "lib/base/vector.h"
#include "lib/x86/notation.h"

typedef struct Entry {
    const Row *row;
    RowEncoding encoding; // read on first use; until then it has no flags
    uint16_t next;        // of the same opcode, or 0
} Entry;

static VECTOR(Entry) entries; // the first is not used
static uint16_t first_entries[PAGE_COUNT << 8];

typedef struct Match {
    const Encoding *encoding;
    const RowEncoding *wanted;
    Meaning *meaning;
    unsigned vector_size;
    bool uses_third_register, uses_rm;
} Match;

static void index_rows(void) {
    static const Row *const TABLES[] = {SSE_ROWS,    BIT_ROWS,  AVX_ROWS,
                                        AVX512_ROWS, HALF_ROWS, XOP_ROWS};
    VECTOR_PUSH(entries, (Entry){0});
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const Row *row = TABLES[i]; row->name[0]; row++)
            VECTOR_PUSH(entries, (Entry){.row = row});
    for (size_t i = entries.count - 1; i > 0; i--) {
        uint16_t *first = &first_entries[row_opcode(entries.items[i].row)];
        entries.items[i].next = *first;
        *first = i;
    }
}

// NULL for 0.
static const Entry *entry_at(unsigned index) {
    Entry *entry = &entries.items[index];
    if (index && !entry->encoding.flags)
        entry->encoding = row_encoding(entry->row);
    return index ? entry : NULL;
}

static bool has_vex_form(const Entry *entry) {
    return entry->encoding.flags & (FORM_VEX | FORM_HAS_AVX);
}

static void write_name(char *name, const Entry *entry) {
    if (entry->encoding.flags & FORM_HAS_AVX)
        *name++ = 'v';
    memcpy(name, entry->row->name, sizeof entry->row->name);
}

static bool chooses_rounding(const Encoding *encoding) {
    return encoding->is_broadcast && !encoding->has_memory;
}

// The size letter of the first operand that may be a general register, or 0.
static char general_size(const Row *row) {
    for (const char *cursor = row->operands; *cursor;) {
        RowOperand operand = row_next_operand(&cursor);
        if (!operand.bank && strchr("EGR", operand.place))
            return operand.letter;
    }
    return 0;
}

// Outside 64-bit mode W cannot widen a general register, and is ignored.
static bool w_fits(const Encoding *encoding, const Entry *entry) {
    int w = required_w(&entry->encoding, encoding->scheme == SCHEME_EVEX);
    char size = encoding->mode == 64 ? '\0' : general_size(entry->row);
    if (size == 'd' || size == 'q')
        return size == 'd';
    return w < 0 || w == ((encoding->extension & REX_W) != 0);
}

static bool length_fits(const Match *match, const Row *row) {
    const RowEncoding *wanted = match->wanted;
    if (wanted->vector.flags & VECTOR_IGNORES_LENGTH)
        return true;
    if (row_has_vectors(row))
        return has_vector_size(wanted->vector, match->vector_size);
    return match->vector_size == (wanted->flags & FORM_L ? 32 : 16);
}

static bool head_fits(const Match *match, const Entry *entry) {
    const Encoding *encoding = match->encoding;
    const RowEncoding *wanted = &entry->encoding;
    unsigned last = wanted->flags & FORM_MODRM ? encoding->address_end : encoding->opcode_end;
    return (encoding->scheme == SCHEME_EVEX ? wanted->flags & FORM_EVEX : has_vex_form(entry)) &&
           wanted->prefix == encoding->selector &&
           (!(wanted->flags & FORM_EXTENDED) || wanted->extension == encoding->reg) &&
           (!(wanted->flags & FORM_TRAILER) || wanted->trailer == encoding->bytes[last]) &&
           (!(wanted->flags & FORM_ONLY64) || encoding->mode == 64) && w_fits(encoding, entry) &&
           length_fits(match, entry->row);
}

static unsigned register_number(Match *match, char place) {
    const Encoding *encoding = match->encoding;
    switch (place) {
    case 'G':
    case 'V':
        return encoding->reg + (encoding->extension & REX_R ? 8 : 0) + 16 * encoding->has_high_reg;
    case 'B':
    case 'H': match->uses_third_register = true; return encoding->third_register;
    case 'L':
        match->meaning->hidden_bytes = 1;
        return encoding->bytes[encoding->address_end] >> 4 & (encoding->mode == 64 ? 15 : 7);
    default: break;
    }
    bool is_high = encoding->scheme == SCHEME_EVEX && encoding->extension & REX_X &&
                   (place == 'W' || place == 'U');
    return encoding->rm + (encoding->extension & REX_B ? 8 : 0) + 16 * is_high;
}

// False if there is no such register.
static bool take_register(Match *match, Operand *operand, const RowOperand *given) {
    unsigned number = register_number(match, given->place);
    if (!given->bank && strchr("EGRB", given->place)) {
        stpcpy(operand->name, general_register_name(number & 15, operand->size, true));
        return number < 16;
    }
    const char *family = !given->bank         ? vector_family(operand->size)
                         : given->bank == 'k' ? "k"
                                              : "tmm";
    *write_unsigned(stpcpy(operand->name, family), number) = '\0';
    return !given->bank || number < 8;
}

static bool take_memory(Match *match, Operand *operand, char place) {
    const Encoding *encoding = match->encoding;
    Meaning *meaning = match->meaning;
    VectorTraits traits = match->wanted->vector;
    operand->kind = OPERAND_MEMORY;
    if (place == 'K') {
        meaning->index_size = MAX(operand->size, 16);
        operand->size = encoding->extension & REX_W ? 8 : 4;
    }
    if (encoding->is_broadcast) {
        if (!traits.broadcast)
            return false;
        meaning->broadcast_count = operand->size / traits.broadcast;
        operand->size = traits.broadcast;
    }
    if (encoding->scheme == SCHEME_EVEX)
        meaning->displacement_scale = traits.stride ? traits.stride : operand->size;
    return encoding->has_sib || (place != 'K' && !(match->wanted->flags & FORM_SIB));
}

static bool take_operand(Match *match, Operand *operand, const RowOperand *given) {
    const Encoding *encoding = match->encoding;
    unsigned operand_size = encoding->mode == 64 && encoding->extension & REX_W ? 8 : 4;
    operand->size = row_operand_size(given, operand_size, match->vector_size);
    if (given->place == 'I') {
        operand->kind = given->letter == 'n' ? OPERAND_NIBBLE : OPERAND_IMMEDIATE;
        operand->encoded_size = operand->size;
        return true;
    }
    if (!strchr("EWMKRU", given->place))
        return take_register(match, operand, given);
    match->uses_rm = true;
    if (encoding->has_memory)
        return !strchr("RU", given->place) && take_memory(match, operand, given->place);
    return !strchr("MK", given->place) && take_register(match, operand, given);
}

static Rounding rounding_of(const Match *match) {
    unsigned flags = match->wanted->vector.flags;
    bool is_wide = match->encoding->mode == 64 && match->encoding->extension & REX_W;
    if (flags & VECTOR_ROUNDS || (flags & VECTOR_ROUNDS_IF_WIDE && is_wide))
        return ROUNDING_CHOSEN;
    return flags & VECTOR_QUIET ? ROUNDING_QUIET : ROUNDING_NONE;
}

static bool take_operands(Match *match, const Row *row) {
    const Encoding *encoding = match->encoding;
    Meaning *meaning = match->meaning;
    for (const char *cursor = row->operands; *cursor;) {
        RowOperand given = row_next_operand(&cursor);
        if (!take_operand(match, &meaning->operands[meaning->operand_count++], &given))
            return false;
    }
    if (match->wanted->flags & FORM_TRAILER && match->wanted->flags & FORM_MODRM)
        meaning->hidden_bytes = 1;
    if (chooses_rounding(encoding) && !(meaning->rounding = rounding_of(match)))
        return false;
    return (match->uses_third_register || !(encoding->third_register & 15)) &&
           (match->uses_rm || !encoding->has_memory);
}

// An EVEX instruction that uses nothing of EVEX's own is marked, so that it assembles back to the
// same bytes.
static bool could_be_vex(const Encoding *encoding, const Meaning *meaning) {
    bool has_high_rm = !encoding->has_memory && encoding->extension & REX_X;
    if (encoding->vector_length > 1 || encoding->mask || encoding->is_broadcast ||
        encoding->has_high_reg || encoding->third_register > 15 || has_high_rm ||
        meaning->operands[0].name[0] == 'k')
        return false;
    // GNU's objdump overlooks the shifts by a vector of counts, and takes vpermpd for vpermps.
    if (encoding->opcode >= MAP_0F38 + 0x45 && encoding->opcode <= MAP_0F38 + 0x47)
        return false;
    if (encoding->opcode == MAP_0F38 + 0x16)
        return true;
    for (const Entry *entry = entry_at(first_entries[encoding->opcode]); entry;
         entry = entry_at(entry->next)) {
        char name[MNEMONIC_ROOM];
        write_name(name, entry);
        if (has_vex_form(entry) && !(entry->encoding.vector.flags & VECTOR_MARKED) &&
            string_equal(name, meaning->mnemonic))
            return true;
    }
    return false;
}

// AT&T syntax tells the length of a vector in memory where several narrow to the same register.
static void add_length_suffix(Meaning *meaning, const Encoding *encoding, const Dialect *dialect) {
    bool is_told = meaning->operands[0].size == 32 || encoding->is_broadcast ||
                   (!encoding->has_memory && !dialect->always_suffix);
    if (!dialect->is_intel && !is_told)
        meaning->mnemonic[strlen(meaning->mnemonic)] = "xyz"[encoding->vector_length];
}

bool meaning_from_vector_table(Meaning *meaning, const Encoding *encoding, const Dialect *dialect) {
    // When EVEX chooses the rounding, that takes the place of the length, which is the longest.
    unsigned vector_size = chooses_rounding(encoding) ? 64 : 16U << encoding->vector_length;
    if (vector_size > 64 || (encoding->is_zeroing && !encoding->mask))
        return false;
    if (!entries.count)
        index_rows();
    const Entry *best = NULL;
    for (const Entry *entry = entry_at(first_entries[encoding->opcode]); entry;
         entry = entry_at(entry->next)) {
        bool names_last_byte = entry->encoding.flags & FORM_TRAILER;
        Match match = {encoding, &entry->encoding, .vector_size = vector_size};
        if ((best && !names_last_byte) || !head_fits(&match, entry))
            continue;
        Meaning trial = {0};
        match.meaning = &trial;
        if (!take_operands(&match, entry->row))
            continue;
        best = entry;
        *meaning = trial;
        if (names_last_byte)
            break;
    }
    if (!best)
        return false;
    write_name(meaning->mnemonic, best);
    if (encoding->scheme == SCHEME_EVEX)
        meaning->mark = could_be_vex(encoding, meaning) ? "{evex} " : NULL;
    else if (best->encoding.vector.flags & VECTOR_MARKED)
        meaning->mark = "{vex} ";
    if (best->encoding.flags & FORM_VECTOR_SUFFIX)
        add_length_suffix(meaning, encoding, dialect);
    return true;
}
