// The registers. A name has at most seven letters, so it is looked up as one 64-bit number.
#include "as/x86/operand.h"
#include "as/x86/state.h"

enum { MOST_REGISTERS = 288, SLOT_BITS = 9, RARE_FAMILIES = 9 };

// A family lists its names, or makes them by putting each number between two strings.
static const struct Family {
    char names[32], ending[2];
    bool is_numbered;
    uint8_t first, count, kind, size;
} FAMILIES[] = {
    {"rax rcx rdx rbx rsp rbp rsi rdi", "", false, 0, 8, REGISTER_GENERAL, 8},
    {"eax ecx edx ebx esp ebp esi edi", "", false, 0, 8, REGISTER_GENERAL, 4},
    {"ax cx dx bx sp bp si di", "", false, 0, 8, REGISTER_GENERAL, 2},
    {"al cl dl bl spl bpl sil dil", "", false, 0, 8, REGISTER_GENERAL, 1},
    {"r", "", true, 8, 8, REGISTER_GENERAL, 8},
    {"r", "d", true, 8, 8, REGISTER_GENERAL, 4},
    {"r", "w", true, 8, 8, REGISTER_GENERAL, 2},
    {"r", "b", true, 8, 8, REGISTER_GENERAL, 1},
    {"rip", "", false, 0, 1, REGISTER_POINTER, 8},
    {"eip", "", false, 0, 1, REGISTER_POINTER, 4},
    {"xmm", "", true, 0, 16, REGISTER_VECTOR, 16},
    {"ymm", "", true, 0, 16, REGISTER_VECTOR, 32},
    {"ah ch dh bh", "", false, 4, 4, REGISTER_HIGH_BYTE, 1},
    {"es cs ss ds fs gs", "", false, 0, 6, REGISTER_SEGMENT, 2},
    {"st", "", false, 0, 1, REGISTER_X87, 10},
    {"st(", ")", true, 1, 7, REGISTER_X87, 10},
    {"mm", "", true, 0, 8, REGISTER_MMX, 8},
    // The rare ones, which are entered only when a name is not found among the others.
    {"cr", "", true, 0, 16, REGISTER_CONTROL, 8},
    {"dr", "", true, 0, 16, REGISTER_DEBUG, 8},
    {"db", "", true, 0, 16, REGISTER_DEBUG, 8},
    {"xmm", "", true, 16, 16, REGISTER_VECTOR, 16},
    {"ymm", "", true, 16, 16, REGISTER_VECTOR, 32},
    {"zmm", "", true, 0, 32, REGISTER_VECTOR, 64},
    {"k", "", true, 0, 8, REGISTER_MASK, 8},
    {"tmm", "", true, 0, 8, REGISTER_TILE, 0},
    {"bnd", "", true, 0, 4, REGISTER_BOUNDS, 16},
};

static Register registers[MOST_REGISTERS];  // the first is not used
static uint16_t slots[1 << SLOT_BITS];      // a hash table of their indices
static size_t register_count, family_count; // so far

// Some instructions can use only one particular general register.
static Classes special_use(const Register *reg) {
    static const Classes OF_CX[8 + 1] = {[1] = CLASS_CL, [4] = CLASS_ECX, [8] = CLASS_ECX};
    static const Classes OF_DX[8 + 1] = {[2] = CLASS_DX, [4] = CLASS_EDX, [8] = CLASS_EDX};
    switch (reg->number) {
    case NUMBER_AX: return CLASS_ACCUMULATOR(reg->size);
    case NUMBER_CX: return OF_CX[reg->size];
    case NUMBER_DX: return OF_DX[reg->size];
    case NUMBER_BX: return reg->size >= 4 ? CLASS_EBX : 0;
    default: return 0;
    }
}

static Classes classes_of(const Register *reg) {
    bool is_first = reg->number == 0;
    switch ((RegisterKind)reg->kind) {
    case REGISTER_GENERAL: return CLASS_REGISTER(reg->size) | special_use(reg);
    case REGISTER_HIGH_BYTE: return CLASS_REGISTER(1);
    case REGISTER_POINTER: return 0;
    case REGISTER_SEGMENT:
        return CLASS_SEGMENT | (reg->number == SEGMENT_FS ? CLASS_FS : 0) |
               (reg->number == SEGMENT_GS ? CLASS_GS : 0);
    case REGISTER_CONTROL: return CLASS_CONTROL;
    case REGISTER_DEBUG: return CLASS_DEBUG;
    case REGISTER_X87: return CLASS_X87 | (is_first ? CLASS_X87_TOP : 0);
    case REGISTER_MMX: return CLASS_MMX;
    case REGISTER_VECTOR:
        if (reg->size == 64)
            return CLASS_ZMM;
        if (reg->number >= 16)
            return reg->size == 32 ? CLASS_HIGH_YMM : CLASS_HIGH_XMM;
        return reg->size == 32 ? CLASS_YMM : CLASS_XMM | (is_first ? CLASS_XMM0 : 0);
    case REGISTER_MASK: return CLASS_MASK;
    case REGISTER_TILE: return CLASS_TILE;
    case REGISTER_BOUNDS: return CLASS_BOUNDS;
    }
    return 0;
}

// The slot that holds this name, or the free one where it would go.
static uint16_t *slot_of(uint64_t name) {
    size_t i = name * 0x9e3779b97f4a7c15U >> (64 - SLOT_BITS);
    while (slots[i] && load64(registers[slots[i]].name) != name)
        i = (i + 1) % COUNT_OF(slots);
    return &slots[i];
}

static NOINLINE void enter_families(size_t end) {
    for (; family_count < end; family_count++) {
        const struct Family *family = &FAMILIES[family_count];
        const char *names = family->names;
        for (unsigned i = 0; i < family->count; i++) {
            size_t count = ++register_count;
            assert(count < MOST_REGISTERS);
            Register *reg = &registers[count];
            *reg =
                (Register){.kind = family->kind, .number = family->first + i, .size = family->size};
            size_t length = strcspn(names, " ");
            memcpy(reg->name, names, length);
            if (family->is_numbered)
                *write_unsigned(reg->name + length, reg->number) = family->ending[0];
            else
                names += length + 1;
            reg->classes = classes_of(reg);
            *slot_of(load64(reg->name)) = count;
        }
    }
}

void registers_start(void) {
    enter_families(COUNT_OF(FAMILIES) - RARE_FAMILIES);
}

static NOINLINE const Register *find_rare_register(uint64_t name) {
    enter_families(COUNT_OF(FAMILIES));
    unsigned index = *slot_of(name);
    return index ? &registers[index] : NULL;
}

// The text is always followed by padding, so eight bytes can be loaded. Setting bit 5 of each
// makes a capital small, and leaves a digit alone.
const Register *register_named(Text name) {
    if (name.length >= sizeof registers[0].name)
        return NULL;
    uint64_t mask = ((uint64_t)1 << 8 * name.length) - 1;
    uint64_t key = (load64(name.bytes) | 0x2020202020202020U) & mask;
    unsigned index = *slot_of(key);
    if (index)
        return &registers[index];
    return family_count < COUNT_OF(FAMILIES) ? find_rare_register(key) : NULL;
}

// depth: ["(" constant ")"]
//
// st is the top of the x87 stack, and st(3) is further down.
static const Register *parse_stack_depth(Assembler *as, const Register *top) {
    if (!accept(as, '('))
        return top;
    int64_t depth = parse_constant_within(as, 0, 7, "the number of an x87 register");
    expect(as, ')');
    return top + depth;
}

// register: ["%"] register-name | ["%"] "st" depth | ["%"] alias
const Register *parse_register(Assembler *as) {
    bool has_sign = accept(as, '%');
    if (!has_sign && !x86_state(as)->registers_are_bare && !as->has_register_aliases)
        return NULL;
    const char *start = as->at - has_sign;
    Text name = read_word(as);
    const Register *found =
        has_sign || x86_state(as)->registers_are_bare ? register_named(name) : NULL;
    if (found)
        return found->kind == REGISTER_X87 ? parse_stack_depth(as, found) : found;
    const Symbol *symbol = as->has_register_aliases ? symbol_find(as, name) : NULL;
    if (symbol && symbol->kind == SYMBOL_REGISTER) {
        as->depends_on_context = true;
        return symbol->alias;
    }
    if (has_sign)
        reject(as, start, "there is no register '%%%.*s'", TEXT_ARGUMENTS(name));
    as->at = start;
    return NULL;
}

// From the psABI's table "DWARF Register Number Mapping".
static int register_dwarf_number(const Register *reg) {
    static const uint8_t GENERAL[16] = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};
    enum { RETURN_ADDRESS = 16, XMM0 = 17, ST0 = 33, MM0 = 41, ES = 50, XMM16 = 67, K0 = 118 };
    switch (reg->kind) {
    case REGISTER_GENERAL: return reg->size == 8 ? GENERAL[reg->number] : -1;
    case REGISTER_POINTER: return RETURN_ADDRESS;
    case REGISTER_VECTOR: return (reg->number < 16 ? XMM0 : XMM16) + reg->number % 16;
    case REGISTER_MASK: return K0 + reg->number;
    case REGISTER_X87: return ST0 + reg->number;
    case REGISTER_MMX: return MM0 + reg->number;
    case REGISTER_SEGMENT: return ES + reg->number;
    default: return -1;
    }
}

// hidden-register: ["%"] ("rflags" | "mxcsr" | ...)
//
// Frame information can describe some registers that no instruction names. -1 for any other.
static int parse_hidden_column(Assembler *as) {
    static const struct {
        char name[8];
        uint8_t column;
    } HIDDEN[] = {{"rflags", 49}, {"eflags", 49}, {"fs.base", 58}, {"gs.base", 59}, {"tr", 62},
                  {"ldtr", 63},   {"mxcsr", 64},  {"fcw", 65},     {"fsw", 66}};
    const char *start = as->at;
    bool has_sign = accept(as, '%');
    Text name = read_word(as);
    for (size_t i = 0; name.length && i < COUNT_OF(HIDDEN); i++)
        if (word_is(name, HIDDEN[i].name) && (has_sign || !symbol_find(as, name)))
            return HIDDEN[i].column;
    as->at = start;
    return -1;
}

// frame-register: hidden-register | register | register-name
int parse_register_column(Assembler *as) {
    const char *at = as->at;
    peek(as);
    int hidden = parse_hidden_column(as);
    if (hidden >= 0)
        return hidden;
    const Register *named = parse_register(as);
    if (!named && starts_name(peek(as)) && !symbol_find(as, word_at(as->at)))
        named = register_named(read_word(as)); // here the % may always be left out
    if (!named) {
        as->at = at;
        return -1;
    }
    int column = register_dwarf_number(named);
    if (column < 0)
        reject(as, at, "frame information cannot describe %%%s", named->name);
    return column;
}
