// Reads the notation of table.h. A row is expanded only when its mnemonic is first used.
#include "as/x86/form.h"

#include "lib/c/characters.h"

static const struct {
    char word[8];
    FormFlags flag;
} WORDS[] = {
    {"w", FORM_W},
    {"l", FORM_L},
    {"vex", FORM_VEX},
    {"a32", FORM_ADDRESS32},
    {"d64", FORM_DEFAULT64},
    {"swap", FORM_SWAP},
    {"lock", FORM_LOCK},
    {"rep", FORM_REP},
    {"branch", FORM_BRANCH},
    {"sized", FORM_SIZED},
    {"ordered", FORM_ORDERED},
    {"avx", FORM_HAS_AVX},
    {"mmx", FORM_HAS_MMX},
    {"att", FORM_ATT_ONLY},
    {"intel", FORM_INTEL_ONLY},
    {"=xy", FORM_VECTOR_SUFFIX},
};

static const struct {
    char name[8];
    Classes classes;
} FIXED_OPERANDS[] = {
    {"CL", CLASS_CL},   {"DX", CLASS_DX},   {"ECX", CLASS_ECX},    {"EDX", CLASS_EDX},
    {"FS", CLASS_FS},   {"GS", CLASS_GS},   {"ST", CLASS_X87_TOP}, {"XMM0", CLASS_XMM0},
    {"1", CLASS_ONE},   {"3", CLASS_THREE}, {"EBX", CLASS_EBX},    {"RBX", CLASS_EBX},
    {"RCX", CLASS_ECX},
};

typedef enum Bank { NO_BANK, GENERAL_BANK, VECTOR_BANK, FIXED_BANK } Bank;

// What each capital means: where it is encoded, which registers it may be, and if it may be memory.
static const struct Method {
    uint8_t role, bank;
    bool may_be_memory;
    Classes classes;
} METHODS['Z' + 1] = {
    ['A'] = {ROLE_IMPLIED, NO_BANK, false, 0},
    ['B'] = {ROLE_VVVV, GENERAL_BANK, false, 0},
    ['C'] = {ROLE_REG, FIXED_BANK, false, CLASS_CONTROL},
    ['D'] = {ROLE_REG, FIXED_BANK, false, CLASS_DEBUG},
    ['E'] = {ROLE_RM, GENERAL_BANK, true, 0},
    ['F'] = {ROLE_REG_AND_RM, GENERAL_BANK, false, 0},
    ['G'] = {ROLE_REG, GENERAL_BANK, false, 0},
    ['H'] = {ROLE_VVVV, VECTOR_BANK, false, 0},
    ['I'] = {ROLE_IMMEDIATE, NO_BANK, false, 0},
    ['J'] = {ROLE_TARGET, NO_BANK, false, CLASS_TARGET},
    ['K'] = {ROLE_RM, NO_BANK, false, 0},
    ['L'] = {ROLE_HIGH_NIBBLE, VECTOR_BANK, false, 0},
    ['M'] = {ROLE_RM, NO_BANK, true, 0},
    ['N'] = {ROLE_RM, FIXED_BANK, false, CLASS_MMX},
    ['O'] = {ROLE_ADDRESS, NO_BANK, false, 0},
    ['P'] = {ROLE_REG, FIXED_BANK, false, CLASS_MMX},
    ['Q'] = {ROLE_RM, FIXED_BANK, true, CLASS_MMX},
    ['R'] = {ROLE_RM, GENERAL_BANK, false, 0},
    ['S'] = {ROLE_REG, FIXED_BANK, false, CLASS_SEGMENT},
    ['T'] = {ROLE_RM, FIXED_BANK, false, CLASS_X87},
    ['U'] = {ROLE_RM, VECTOR_BANK, false, 0},
    ['V'] = {ROLE_REG, VECTOR_BANK, false, 0},
    ['W'] = {ROLE_RM, VECTOR_BANK, true, 0},
    ['X'] = {ROLE_SOURCE_STRING, NO_BANK, true, 0},
    ['Y'] = {ROLE_DESTINATION_STRING, NO_BANK, true, 0},
    ['Z'] = {ROLE_OPCODE, GENERAL_BANK, false, 0},
};

// One of the encodings that a row stands for.
typedef struct Variant {
    unsigned operand_size, vector_size;
    bool is_mmx;
} Variant;

static Text next_item(const char **cursor, char separator) {
    const char *start = *cursor, *end = strchrnul(start, separator);
    *cursor = *end ? end + 1 : end;
    return (Text){start, end - start};
}

static bool is_prefix_byte(uint8_t byte) {
    return byte == WAIT_BYTE || byte == DATA_SIZE_BYTE || byte == REPNE_BYTE || byte == REP_BYTE;
}

// Prefixes, then the map, then the opcode, and perhaps one byte more.
static void take_bytes(Form *form, const uint8_t *bytes, size_t count) {
    const uint8_t *last = bytes + count - 1;
    for (; bytes < last && is_prefix_byte(*bytes); bytes++) {
        if (*bytes == WAIT_BYTE)
            form->flags |= FORM_WAITS;
        else if (*bytes == DATA_SIZE_BYTE && bytes[1] != ESCAPE_BYTE)
            form->flags |= FORM_DATA16;
        else
            form->prefix = *bytes;
    }
    if (*bytes == ESCAPE_BYTE) {
        form->map = bytes[1] == 0x38 ? MAP_0F38 : bytes[1] == 0x3a ? MAP_0F3A : MAP_0F;
        bytes += form->map == MAP_0F ? 1 : 2;
    }
    form->opcode = *bytes;
    if (bytes < last) {
        form->flags |= FORM_TRAILER;
        form->trailer = *last;
    }
}

static FormFlags flag_named(Text word) {
    size_t i = 0;
    while (WORDS[i].word[0] != word.bytes[0] || !text_is(word, WORDS[i].word)) {
        i++;
        assert(i < COUNT_OF(WORDS));
    }
    return WORDS[i].flag;
}

static Form parse_encoding(const char *cursor) {
    Form form = {0};
    uint8_t bytes[8] = {0};
    size_t count = 0;
    while (*cursor) {
        Text word = next_item(&cursor, ' ');
        char first = word.bytes[0], second = word.bytes[1];
        if (first == '/') {
            form.flags |= FORM_MODRM;
            form.extension = second == 'r' ? 0 : second - '0';
        } else if (word.length == 2 && first == '=') {
            form.suffix = second;
        } else if (word.length == 2) {
            bytes[count++] = digit_value(first) << 4 | digit_value(second);
        } else {
            form.flags |= flag_named(word);
        }
    }
    take_bytes(&form, bytes, count);
    return form;
}

static unsigned size_of(Text letters, const Variant *variant) {
    if (letters.length != 1)
        return letters.length == 0 ? 0 : letters.bytes[0] == 'd' ? 16 : 32;
    switch (letters.bytes[0]) {
    case 'b':
    case 's': return 1;
    case 'w': return 2;
    case 'd':
    case 'r': return 4;
    case 'p': return 6;
    case 'q': return 8;
    case 't': return 10;
    case 'v':
    case 'y': return variant->operand_size;
    case 'z': return MIN(variant->operand_size, 4);
    case 'x': return variant->vector_size;
    case 'h': return variant->vector_size / 2;
    case 'f': return variant->vector_size / 4;
    default: return variant->vector_size / 8;
    }
}

static Classes immediate_class(char letter, unsigned size, const Variant *variant) {
    if (letter == 's')
        return CLASS_SIGNED_BYTE(variant->operand_size);
    return letter == 'z' && variant->operand_size == 8 ? CLASS_SIGNED_32 : CLASS_IMMEDIATE(size);
}

static Classes classes_of(char capital, char letter, unsigned size, const Variant *variant) {
    const struct Method *method = &METHODS[(int)capital];
    Classes classes = method->classes;
    if (method->may_be_memory)
        classes |= size ? CLASS_MEMORY(size) : ANY_MEMORY;
    if (method->bank == GENERAL_BANK)
        classes |= CLASS_REGISTER(size) | (letter == 'r' ? CLASS_REGISTER(8) : 0);
    if (method->bank == VECTOR_BANK)
        classes |= variant->is_mmx ? CLASS_MMX : size == 32 ? CLASS_YMM : CLASS_XMM;
    switch (capital) {
    case 'A': return CLASS_ACCUMULATOR(size);
    case 'K': return size == 32 ? CLASS_INDEXED_BY_YMM : CLASS_INDEXED_BY_XMM;
    case 'O': return CLASS_ABSOLUTE(size);
    case 'I': return immediate_class(letter, size, variant);
    default: return classes;
    }
}

static char suffix_of(unsigned size) {
    static const char SUFFIXES[] = {[1] = 'b', [2] = 'w', [4] = 'l', [8] = 'q'};
    return SUFFIXES[size];
}

static void add_operand(Form *form, Text text, const Variant *variant) {
    unsigned index = form->operand_count++;
    // No fixed operand has a small letter, as a size would be.
    for (size_t i = 0; text.bytes[1] < 'a' && i < COUNT_OF(FIXED_OPERANDS); i++) {
        if (text_is(text, FIXED_OPERANDS[i].name)) {
            form->accepts[index] = FIXED_OPERANDS[i].classes;
            return;
        }
    }
    char capital = text.bytes[0], letter = text.bytes[1];
    const struct Method *method = &METHODS[(int)capital];
    unsigned size = size_of((Text){text.bytes + 1, text.length - 1}, variant);
    if (variant->is_mmx && method->bank == VECTOR_BANK)
        size = 8;
    form->roles[index] = method->role;
    form->sizes[index] = size;
    form->accepts[index] = classes_of(capital, letter, size, variant);
    form->flags |= (size == 32 ? FORM_L : 0) | (letter == 'r' ? FORM_EITHER_SUFFIX : 0);
    if (!form->suffix && letter != 'r' && (method->bank == GENERAL_BANK || strchr("AOXY", capital)))
        form->suffix = suffix_of(size);
}

static void reverse_operands(Form *form) {
    Form original = *form;
    for (unsigned i = 0, from = form->operand_count - 1; i < form->operand_count; i++, from--) {
        form->accepts[i] = original.accepts[from];
        form->roles[i] = original.roles[from];
        form->sizes[i] = original.sizes[from];
    }
}

static void add_variant(Forms *forms, Form form, const char *operands, Syntax syntax,
                        Variant variant) {
    form.operand_size = variant.operand_size;
    if (variant.operand_size == 2)
        form.flags |= FORM_DATA16;
    if (variant.operand_size == 8 && !(form.flags & FORM_DEFAULT64))
        form.flags |= FORM_W;
    if (variant.operand_size && !form.suffix)
        form.suffix = suffix_of(variant.operand_size);
    if (form.flags & FORM_VECTOR_SUFFIX && form.flags & FORM_VEX)
        form.suffix = variant.vector_size == 32 ? 'y' : 'x';
    if (variant.is_mmx)
        form.prefix = 0;
    while (*operands) {
        Text operand = next_item(&operands, ',');
        if (operand.bytes[0] != 'H' || form.flags & FORM_VEX)
            add_operand(&form, operand, &variant);
    }
    if (syntax == SYNTAX_ATT && !(form.flags & FORM_ORDERED))
        reverse_operands(&form);
    VECTOR_PUSH(*forms, form);
}

// The sizes that a row allows, with its default first, and then a zero. A row of one fixed size has
// the single variant 0.
static const uint8_t *operand_sizes(const Row *row, const Form *form) {
    static const uint8_t STACK[] = {8, 2, 0}, V[] = {4, 8, 2, 0}, Y[] = {4, 8, 0}, Z[] = {4, 2, 0},
                         NONE[] = {0, 0};
    if (form->flags & FORM_DEFAULT64)
        return STACK;
    if (form->flags & FORM_SIZED || strchr(row->operands, 'v'))
        return V;
    return strchr(row->operands, 'y') ? Y : strchr(row->operands, 'z') ? Z : NONE;
}

void row_expand(const Row *row, Syntax syntax, bool is_avx, Forms *forms) {
    Form form = parse_encoding(row->encoding);
    if (form.flags & (syntax == SYNTAX_ATT ? FORM_INTEL_ONLY : FORM_ATT_ONLY) ||
        (is_avx && !(form.flags & FORM_HAS_AVX)))
        return;
    form.flags |= is_avx ? FORM_VEX : 0;
    const uint8_t *size = operand_sizes(row, &form);
    do
        add_variant(forms, form, row->operands, syntax, (Variant){*size, 16, false});
    while (*++size);
    if (form.flags & FORM_VEX && strchr(row->operands, 'x'))
        add_variant(forms, form, row->operands, syntax, (Variant){0, 32, false});
    if (form.flags & FORM_HAS_MMX && !is_avx)
        add_variant(forms, form, row->operands, syntax, (Variant){0, 8, true});
}
