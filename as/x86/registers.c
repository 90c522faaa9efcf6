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
    static const Classes SEGMENTS[] = {CLASS_ES, CLASS_CS, CLASS_SS, CLASS_DS, CLASS_FS, CLASS_GS};
    bool is_first = reg->number == 0;
    switch ((RegisterKind)reg->kind) {
    case REGISTER_GENERAL: return CLASS_REGISTER(reg->size) | special_use(reg);
    case REGISTER_HIGH_BYTE: return CLASS_REGISTER(1);
    case REGISTER_POINTER: return 0;
    case REGISTER_SEGMENT: return CLASS_SEGMENT | SEGMENTS[reg->number];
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

// It takes a REX prefix to name most of these.
static bool is_only_64(const Register *reg) {
    if (reg->kind == REGISTER_GENERAL &&
        (reg->size == 8 || (reg->size == 1 && reg->number >= NUMBER_SP)))
        return true;
    return reg->number >= 8 || reg->kind == REGISTER_POINTER || reg->kind == REGISTER_TILE;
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
            reg->is_only_64 = is_only_64(reg);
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

// With no % before it, the name of a register that this mode lacks is free to be a symbol's.
static NOINLINE const Register *in_narrow_mode(Assembler *as, const Register *found,
                                               const char *at) {
    if (found->is_only_64 && *at == '%')
        reject(as, at, "%%%s exists only in 64-bit code, and this is %u-bit code", found->name,
               8 * usual_address_size(x86_mode(as)));
    return found->is_only_64 ? NULL : found;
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
    if (UNLIKELY(x86_mode(as) != MODE_64) && found)
        found = in_narrow_mode(as, found, start);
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
