// Makes forms from the rows of the table. A row is expanded only when its mnemonic is first used.
#include "as/x86/form.h"

static const struct {
    char name[8];
    Classes classes;
} FIXED_OPERANDS[] = {
    {"CL", CLASS_CL},   {"DX", CLASS_DX},   {"ECX", CLASS_ECX},    {"EDX", CLASS_EDX},
    {"FS", CLASS_FS},   {"GS", CLASS_GS},   {"ST", CLASS_X87_TOP}, {"XMM0", CLASS_XMM0},
    {"1", CLASS_ONE},   {"3", CLASS_THREE}, {"EBX", CLASS_EBX},    {"RBX", CLASS_EBX},
    {"RCX", CLASS_ECX}, {"RDX", CLASS_EDX}, {"ES", CLASS_ES},      {"CS", CLASS_CS},
    {"SS", CLASS_SS},   {"DS", CLASS_DS},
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
    Language language;
    bool is_mmx, is_evex;
    bool is_never_16; // its sizes are 4 and 8, so that 4 needs no prefix even in 16-bit code
} Variant;

static Classes immediate_class(char letter, unsigned size, const Variant *variant) {
    if (letter == 'n')
        return CLASS_IMMEDIATE(1);
    if (letter == 's')
        return CLASS_SIGNED_BYTE(variant->operand_size);
    return letter == 'z' && variant->operand_size == 8 ? CLASS_SIGNED_32 : CLASS_IMMEDIATE(size);
}

// EVEX reaches twice as many registers as VEX does.
static Classes vector_classes(unsigned size, bool is_evex) {
    if (size == 64)
        return CLASS_ZMM;
    if (size == 32)
        return CLASS_YMM | (is_evex ? CLASS_HIGH_YMM : 0);
    return CLASS_XMM | (is_evex ? CLASS_HIGH_XMM : 0);
}

static Classes classes_of(const RowOperand *operand, unsigned size, const Variant *variant) {
    const struct Method *method = &METHODS[(int)operand->place];
    char letter = operand->letter;
    Classes classes = method->classes;
    if (method->may_be_memory)
        classes |= size ? CLASS_MEMORY(size) : ANY_MEMORY;
    if (operand->bank)
        return classes | (operand->bank == 'k'   ? CLASS_MASK
                          : operand->bank == 't' ? CLASS_TILE
                                                 : CLASS_BOUNDS);
    if (method->bank == GENERAL_BANK)
        classes |= CLASS_REGISTER(size) | (letter == 'r' ? CLASS_REGISTER(8) : 0);
    if (method->bank == VECTOR_BANK)
        classes |= variant->is_mmx ? CLASS_MMX : vector_classes(size, variant->is_evex);
    switch (operand->place) {
    case 'A': return CLASS_ACCUMULATOR(size);
    case 'K': return CLASS_INDEXED_BY(vector_classes(size, variant->is_evex));
    case 'O': return CLASS_ABSOLUTE(size);
    case 'I': return immediate_class(letter, size, variant);
    default: return classes;
    }
}

static char suffix_of(unsigned size) {
    static const char SUFFIXES[] = {[1] = 'b', [2] = 'w', [4] = 'l', [8] = 'q'};
    return SUFFIXES[size];
}

static void add_operand(Form *form, const RowOperand *operand, const Variant *variant) {
    unsigned index = form->operand_count++;
    char capital = operand->place, letter = operand->letter;
    // No fixed operand has a size.
    for (size_t i = 0; !letter && i < COUNT_OF(FIXED_OPERANDS); i++) {
        if (FIXED_OPERANDS[i].name[0] == capital &&
            text_is(operand->text, FIXED_OPERANDS[i].name)) {
            form->accepts[index] = FIXED_OPERANDS[i].classes;
            return;
        }
    }
    const struct Method *method = &METHODS[(int)capital];
    unsigned size = row_operand_size(operand, variant->operand_size, variant->vector_size);
    if (variant->is_mmx && method->bank == VECTOR_BANK)
        size = 8;
    if (letter == 'a')
        size = variant->language.mode == MODE_64 ? 8 : 4;
    if (size == 8 && !operand->bank && (method->bank == GENERAL_BANK || capital == 'A'))
        form->flags |= FORM_ONLY64;
    form->roles[index] = letter == 'n' ? ROLE_LOW_NIBBLE : method->role;
    form->sizes[index] = size;
    form->accepts[index] = classes_of(operand, size, variant);
    form->flags |= (letter == 'r' ? FORM_EITHER_SUFFIX : 0) | (capital == 'K' ? FORM_GATHERS : 0);
    if (!form->suffix && letter != 'r' && !operand->bank &&
        (method->bank == GENERAL_BANK || strchr("AOXY", capital)))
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

// Turns the sizes that a row asks for into the prefixes that give them in this mode.
static void choose_size_prefixes(Form *form, const Variant *variant) {
    Mode mode = variant->language.mode;
    uint32_t asked = form->flags;
    if (variant->operand_size == 2)
        asked |= FORM_DATA16;
    if (variant->operand_size == 4 && !variant->is_never_16)
        asked |= FORM_DATA32;
    form->flags &= ~(FORM_DATA16 | FORM_DATA32 | FORM_ADDRESS16 | FORM_ADDRESS32);
    if (asked & (prefixed_operand_size(mode) == 2 ? FORM_DATA16 : FORM_DATA32))
        form->flags |= FORM_OTHER_OPERAND_SIZE;
    if (asked & (prefixed_address_size(mode) == 2 ? FORM_ADDRESS16 : FORM_ADDRESS32))
        form->flags |= FORM_OTHER_ADDRESS_SIZE;
}

// Outside 64-bit mode there is no REX prefix to hold a W.
static bool exists_in(const Form *form, Mode mode) {
    return mode == MODE_64 || !(form->flags & FORM_ONLY64 ||
                                (form->flags & FORM_W && !(form->flags & (FORM_VEX | FORM_EVEX))));
}

static void add_variant(Forms *forms, Form form, const char *operands, Variant variant) {
    form.operand_size = variant.operand_size;
    choose_size_prefixes(&form, &variant);
    if (variant.operand_size == 8 && !(form.flags & FORM_DEFAULT64))
        form.flags |= FORM_W;
    if (variant.operand_size && !form.suffix)
        form.suffix = suffix_of(variant.operand_size);
    if (variant.operand_size == 8 && form.vector.flags & VECTOR_ROUNDS_IF_WIDE)
        form.vector.flags |= VECTOR_ROUNDS;
    bool is_modern = form.flags & (FORM_VEX | FORM_EVEX);
    form.vector_length = form.flags & FORM_L ? 1 : variant.vector_size / 32;
    if (form.flags & FORM_VECTOR_SUFFIX && is_modern)
        form.suffix = "xyz"[form.vector_length];
    if (variant.is_mmx)
        form.prefix = 0;
    while (*operands) {
        RowOperand operand = row_next_operand(&operands);
        if (operand.place != 'H' || is_modern)
            add_operand(&form, &operand, &variant);
    }
    if (form.operand_count == 1 && form.roles[0] == ROLE_REG)
        form.roles[0] = ROLE_REG_ALONE;
    if (variant.language.syntax == SYNTAX_ATT && !(form.flags & FORM_ORDERED))
        reverse_operands(&form);
    if (exists_in(&form, variant.language.mode))
        VECTOR_PUSH(*forms, form);
}

typedef enum Sizing { ONE_SIZE, STACK_SIZES, SIZES_V, SIZES_Y, SIZES_Z, SIZING_COUNT } Sizing;

// The sizes that a row allows, with its default first, and then a zero. A row of one fixed size has
// the single variant 0.
static const uint8_t OPERAND_SIZES[MODE_COUNT][SIZING_COUNT][4] = {
    [MODE_64] = {{0}, {8, 2}, {4, 8, 2}, {4, 8}, {4, 2}},
    [MODE_32] = {{0}, {4, 2}, {4, 2}, {4}, {4, 2}},
    [MODE_16] = {{0}, {2, 4}, {2, 4}, {4}, {2, 4}},
    [MODE_16_GCC] = {{0}, {4, 2}, {2, 4}, {4}, {2, 4}},
};

static Sizing sizing_of(const Row *row, const Form *form) {
    if (form->flags & FORM_DEFAULT64)
        return STACK_SIZES;
    if (form->flags & FORM_SIZED || strchr(row->operands, 'v'))
        return SIZES_V;
    return strchr(row->operands, 'y') ? SIZES_Y : strchr(row->operands, 'z') ? SIZES_Z : ONE_SIZE;
}

// `scheme` is FORM_VEX, FORM_EVEX or 0.
static void add_scheme(Forms *forms, const Row *row, const RowEncoding *encoding, Language language,
                       uint32_t scheme) {
    bool is_evex = scheme == FORM_EVEX;
    Form form = {.flags = (encoding->flags & ~(FORM_VEX | FORM_EVEX)) | scheme,
                 .vector = encoding->vector,
                 .prefix = encoding->prefix,
                 .map = encoding->map,
                 .opcode = encoding->opcode,
                 .extension = encoding->extension,
                 .trailer = encoding->trailer,
                 .suffix = encoding->suffix};
    if (is_evex && required_w(encoding, true) == 1)
        form.flags |= FORM_W;
    unsigned longest = !scheme || !row_has_vectors(row) ? 16 : is_evex ? 64 : 32;
    Sizing sizing = sizing_of(row, &form);
    const uint8_t *size = OPERAND_SIZES[language.mode][sizing];
    do {
        for (unsigned vector_size = 16; vector_size <= longest; vector_size *= 2)
            if (!scheme || has_vector_size(form.vector, vector_size))
                add_variant(forms, form, row->operands,
                            (Variant){*size, vector_size, language, .is_evex = is_evex,
                                      .is_never_16 = sizing == SIZES_Y});
    } while (*++size);
    if (form.flags & FORM_HAS_MMX && !scheme)
        add_variant(forms, form, row->operands, (Variant){0, 8, language, .is_mmx = true});
}

void row_expand(const Row *row, Language language, bool is_avx, Forms *forms) {
    RowEncoding encoding = row_encoding(row);
    uint32_t flags = encoding.flags;
    if (flags & (language.syntax == SYNTAX_ATT ? FORM_INTEL_ONLY : FORM_ATT_ONLY) ||
        flags & (language.mode == MODE_64 ? FORM_NOT64 | FORM_ADDRESS16 : FORM_ONLY64) ||
        (is_avx && !(flags & FORM_HAS_AVX)))
        return;
    if (flags & FORM_HAS_AVX ? !is_avx : !(flags & (FORM_VEX | FORM_EVEX))) {
        add_scheme(forms, row, &encoding, language, 0);
        return;
    }
    if (flags & (FORM_VEX | FORM_HAS_AVX))
        add_scheme(forms, row, &encoding, language, FORM_VEX);
    if (flags & FORM_EVEX)
        add_scheme(forms, row, &encoding, language, FORM_EVEX);
}
