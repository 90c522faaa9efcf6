#include "lib/x86/notation.h"

static const struct Word {
    char word[12];
    FormFlags flags;
    VectorTraits vector;
} WORDS[] = {
    {"w", .flags = FORM_W},
    {"l", .flags = FORM_L},
    {"lock", .flags = FORM_LOCK},
    {"d64", .flags = FORM_DEFAULT64},
    {"avx", .flags = FORM_HAS_AVX},
    {"att", .flags = FORM_ATT_ONLY},
    {"intel", .flags = FORM_INTEL_ONLY},
    {"rep", .flags = FORM_REP},
    {"branch", .flags = FORM_BRANCH},
    {"sized", .flags = FORM_SIZED},
    {"swap", .flags = FORM_SWAP},
    {"mmx", .flags = FORM_HAS_MMX},
    {"vex", .flags = FORM_VEX},
    {"evex", .flags = FORM_EVEX},
    {"evex.w0", FORM_EVEX, {.flags = VECTOR_EVEX_W0}},
    {"evex.w1", FORM_EVEX, {.flags = VECTOR_EVEX_W1}},
    {"bcst2", FORM_EVEX, {VECTOR_EVEX_W0, .broadcast = 2}},
    {"bcst4", FORM_EVEX, {VECTOR_EVEX_W0, .broadcast = 4}},
    {"bcst8", FORM_EVEX, {VECTOR_EVEX_W1, .broadcast = 8}},
    {"lig", .vector.flags = VECTOR_IGNORES_LENGTH},
    {"w0", .vector.flags = VECTOR_W0},
    {"er", .vector.flags = VECTOR_ROUNDS},
    {"er.w1", .vector.flags = VECTOR_ROUNDS_IF_WIDE},
    {"sae", .vector.flags = VECTOR_QUIET},
    {"nomask", .vector.flags = VECTOR_NO_MASK},
    {"256+", .vector.flags = VECTOR_NOT_128},
    {"512", .vector.flags = VECTOR_NOT_128 | VECTOR_NOT_256},
    {"marked", .vector.flags = VECTOR_MARKED},
    {"each1", .vector.stride = 1},
    {"each2", .vector.stride = 2},
    {"each4", .vector.stride = 4},
    {"each8", .vector.stride = 8},
    {"=xy", .flags = FORM_VECTOR_SUFFIX},
    {"a32", .flags = FORM_ADDRESS32},
    {"ordered", .flags = FORM_ORDERED},
    {"distinct", .flags = FORM_DISTINCT},
    {"addressed", .flags = FORM_ADDRESSED},
    {"sib", .flags = FORM_SIB},
    {"only64", .flags = FORM_ONLY64},
    {"not64", .flags = FORM_NOT64},
    {"o16", .flags = FORM_DATA16},
    {"o32", .flags = FORM_DATA32},
    {"a16", .flags = FORM_ADDRESS16},
};

static Text next_item(const char **cursor, char separator) {
    const char *start = *cursor, *end = start;
    while (*end && *end != separator)
        end++;
    *cursor = *end ? end + 1 : end;
    return (Text){start, end - start};
}

static bool is_hexadecimal(char digit) {
    return (digit >= '0' && digit <= '9') || (digit >= 'a' && digit <= 'f');
}

static bool is_byte(const char *at) {
    return is_hexadecimal(at[0]) && is_hexadecimal(at[1]) && at[2] <= ' ';
}

// A letter has bit 6 set, and its low bits count from 1.
static uint8_t byte_at(const char *at) {
    return ((at[0] & 15) + (at[0] >> 6) * 9) << 4 | ((at[1] & 15) + (at[1] >> 6) * 9);
}

static bool is_prefix_byte(uint8_t byte) {
    return byte == WAIT_BYTE || byte == DATA_SIZE_BYTE || byte == REPNE_BYTE || byte == REP_BYTE;
}

static bool is_map(const char *at) {
    return at[0] == 'm' && at[2] == 'p';
}

// Prefixes, then the map, then the opcode. Returns what follows them.
static const char *read_opcode(RowEncoding *encoding, const char *at) {
    for (; is_prefix_byte(byte_at(at)) && at[2] == ' ' && (is_byte(at + 3) || is_map(at + 3));
         at += 3) {
        uint8_t byte = byte_at(at);
        if (byte == WAIT_BYTE)
            encoding->flags |= FORM_WAITS;
        else if (byte == DATA_SIZE_BYTE && !is_map(at + 3) && byte_at(at + 3) != ESCAPE_BYTE)
            encoding->flags |= FORM_DATA16;
        else
            encoding->prefix = byte;
    }
    if (is_map(at)) {
        for (at += strlen("map"); *at != ' '; at++)
            encoding->map = encoding->map * 10 + *at - '0';
        at++;
    } else if (byte_at(at) == ESCAPE_BYTE) {
        uint8_t second = byte_at(at + 3);
        encoding->map = second == 0x38 ? PAGE_0F38 : second == 0x3a ? PAGE_0F3A : PAGE_0F;
        at += encoding->map == PAGE_0F ? 3 : 6;
    }
    encoding->opcode = byte_at(at);
    return at + 2;
}

static void take_word(RowEncoding *encoding, Text text) {
    const struct Word *word = WORDS;
    while (word->word[0] != text.bytes[0] || word->word[text.length] ||
           memcmp(word->word, text.bytes, text.length) != 0) {
        word++;
        assert(word < WORDS + COUNT_OF(WORDS));
    }
    encoding->flags |= word->flags;
    encoding->vector.flags |= word->vector.flags;
    encoding->vector.broadcast |= word->vector.broadcast;
    encoding->vector.stride |= word->vector.stride;
}

RowEncoding row_encoding(const Row *row) {
    RowEncoding encoding = {0};
    for (const char *cursor = read_opcode(&encoding, row->encoding); *cursor;) {
        Text word = next_item(&cursor, ' ');
        if (!word.length)
            continue;
        char first = word.bytes[0], second = word.bytes[1];
        if (first == '/') {
            encoding.flags |= FORM_MODRM | (second == 'r' ? 0 : FORM_EXTENDED);
            encoding.extension = second == 'r' ? 0 : second - '0';
        } else if (word.length == 2 && first == '=') {
            encoding.suffix = second;
        } else if (word.length == 2 && is_byte(word.bytes)) {
            encoding.flags |= FORM_TRAILER;
            encoding.trailer = byte_at(word.bytes);
        } else {
            take_word(&encoding, word);
        }
    }
    return encoding;
}

unsigned row_opcode(const Row *row) {
    RowEncoding encoding = {0};
    read_opcode(&encoding, row->encoding);
    return encoding.map << 8 | encoding.opcode;
}

RowOperand row_next_operand(const char **cursor) {
    RowOperand operand = {.text = next_item(cursor, ',')};
    const char *at = operand.text.bytes;
    if (*at >= 'a')
        operand.bank = *at++;
    operand.place = at[0];
    operand.letter = at[1] >= 'a' ? at[1] : '\0';
    return operand;
}

unsigned row_operand_size(const RowOperand *operand, unsigned operand_size, unsigned vector_size) {
    bool is_double = operand->text.length == 3 && !operand->bank;
    switch (operand->letter) {
    case 'b':
    case 's': return 1;
    case 'w': return 2;
    case 'd': return is_double ? 16 : 4;
    case 'r': return 4;
    case 'p': return 6;
    case 'q': return is_double ? 32 : 8;
    case 't': return 10;
    case 'v':
    case 'y': return operand_size;
    case 'z': return MIN(operand_size, 4);
    case 'x': return vector_size;
    case 'h': return vector_size / 2;
    case 'f': return vector_size / 4;
    case 'e': return vector_size / 8;
    default: return 0;
    }
}

bool row_has_vectors(const Row *row) {
    return strpbrk(row->operands, "xh");
}

bool has_vector_size(VectorTraits traits, unsigned vector_size) {
    return vector_size == 64 ||
           !(traits.flags & (vector_size == 16 ? VECTOR_NOT_128 : VECTOR_NOT_256));
}

int required_w(const RowEncoding *encoding, bool is_evex) {
    unsigned flags = encoding->vector.flags;
    if (is_evex && flags & (VECTOR_EVEX_W0 | VECTOR_EVEX_W1))
        return (flags & VECTOR_EVEX_W1) != 0;
    return encoding->flags & FORM_W ? 1 : flags & VECTOR_W0 ? 0 : -1;
}
