#include "cc1/x86/registers.h"

#include "cc1/x86/abi.h"
#include "cc1/x86/constraints.h"
#include "lib/base/text.h"

const Register integer_argument_registers[] = {RDI, RSI, RDX, RCX, R8, R9};
const Register microsoft_argument_registers[] = {RCX, RDX, R8, R9};

static const char names[X86_REGISTER_LIMIT][4][REGISTER_NAME_ROOM] = {
    [RAX] = {"rax", "eax", "ax", "al"},
    [RCX] = {"rcx", "ecx", "cx", "cl"},
    [RDX] = {"rdx", "edx", "dx", "dl"},
    [RBX] = {"rbx", "ebx", "bx", "bl"},
    [RSP] = {"rsp", "esp", "sp", "spl"},
    [RBP] = {"rbp", "ebp", "bp", "bpl"},
    [RSI] = {"rsi", "esi", "si", "sil"},
    [RDI] = {"rdi", "edi", "di", "dil"},
    [R8] = {"r8", "r8d", "r8w", "r8b"},
    [R9] = {"r9", "r9d", "r9w", "r9b"},
    [R10] = {"r10", "r10d", "r10w", "r10b"},
    [R11] = {"r11", "r11d", "r11w", "r11b"},
    [R12] = {"r12", "r12d", "r12w", "r12b"},
    [R13] = {"r13", "r13d", "r13w", "r13b"},
    [R14] = {"r14", "r14d", "r14w", "r14b"},
    [R15] = {"r15", "r15d", "r15w", "r15b"},
    {"xmm0", "ymm0", "zmm0"},
    {"xmm1", "ymm1", "zmm1"},
    {"xmm2", "ymm2", "zmm2"},
    {"xmm3", "ymm3", "zmm3"},
    {"xmm4", "ymm4", "zmm4"},
    {"xmm5", "ymm5", "zmm5"},
    {"xmm6", "ymm6", "zmm6"},
    {"xmm7", "ymm7", "zmm7"},
    {"xmm8", "ymm8", "zmm8"},
    {"xmm9", "ymm9", "zmm9"},
    {"xmm10", "ymm10", "zmm10"},
    {"xmm11", "ymm11", "zmm11"},
    {"xmm12", "ymm12", "zmm12"},
    {"xmm13", "ymm13", "zmm13"},
    {"xmm14", "ymm14", "zmm14"},
    {"xmm15", "ymm15", "zmm15"},
    {"st"},
    {"st(1)"},
    {"k0"},
    {"k1"},
    {"k2"},
    {"k3"},
    {"k4"},
    {"k5"},
    {"k6"},
    {"k7"},
};

static const char *name_of(Register reg, unsigned size) {
    if (reg >= XMM0)
        return names[reg][reg <= XMM15 ? size / AVX_SIZE : 0];
    static const uint8_t columns[] = {3, 3, 2, 3, 1, 3, 3, 3, 0}; // by size
    return names[reg][columns[MIN(size, 8)]];
}

// The names are padded with NULs, so the highest bit that is set tells the length.
char *write_register_name(char *at, Register reg, unsigned size) {
    uint64_t name = load64(name_of(reg, size));
    store64(at, name);
    return at + REGISTER_NAME_ROOM - __builtin_clzll(name) / 8;
}

static Register find_named(const char *name) {
    name += *name == '%';
    for (Register reg = RAX; reg < X86_REGISTER_LIMIT && *name; reg++)
        for (size_t width = 0; width < COUNT_OF(names[reg]); width++)
            if (string_equal(name, names[reg][width]))
                return reg;
    return NO_REGISTER;
}

// clang-format off
static const uint8_t dwarf_numbers[X86_REGISTER_LIMIT] = {
    [RAX] = 0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15,
    [XMM0] = 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32,
    [ST0] = 33, 34,
    [K0] = 118, 119, 120, 121, 122, 123, 124, 125,
};
// clang-format on

// %rdx goes before %rcx, which is better left free for shifts.
static const RegisterSet preferences[] = {REGISTER_BIT(RAX), REGISTER_BIT(RDX), CALLER_SAVED,
                                          ALL_REGISTERS};

const RegisterFile x86_registers = {
    .integer = INTEGER_REGISTERS,
    .floating = SSE_REGISTERS,
    .stacked = X87_REGISTERS,
    .masks = MASK_REGISTERS,
    .callee_saved = CALLEE_SAVED,
    .caller_saved = CALLER_SAVED | MASK_REGISTERS,
    .stack_pointer = RSP,
    .frame_pointer = RBP,
    .locals_pointer = R15,
    .preferences = preferences,
    .mark = "%",
    .name = name_of,
    .named = find_named,
    .dwarf_numbers = dwarf_numbers,
    .letters = x86_constraint_letters + I386_ONLY_LETTERS,
    .is_flag_condition = x86_is_flag_condition,
    .add_clobber = x86_add_clobber,
};

// ---- i386

#define I386_INTEGER REGISTER_RANGE(RAX, RDI)
#define I386_SSE REGISTER_RANGE(XMM0, XMM0 + 7)
#define I386_CALLER_SAVED (REGISTER_RANGE(RAX, RDX) | I386_SSE)

static const char *i386_name_of(Register reg, unsigned size) {
    return name_of(reg, reg < XMM0 ? MIN(size, 4) : size);
}

static Register find_i386_named(const char *name) {
    Register reg = find_named(name);
    return REGISTER_BIT(reg) & (I386_INTEGER | I386_SSE | X87_REGISTERS | MASK_REGISTERS)
               ? reg
               : NO_REGISTER;
}

// clang-format off
static const uint8_t i386_dwarf_numbers[X86_REGISTER_LIMIT] = {
    [RAX] = 0, 1, 2, 3, 4, 5, 6, 7,
    [XMM0] = 21, 22, 23, 24, 25, 26, 27, 28,
    [ST0] = 11, 12,
    [K0] = 93, 94, 95, 96, 97, 98, 99, 100,
};
// clang-format on

static const RegisterSet i386_preferences[] = {REGISTER_BIT(RAX), REGISTER_BIT(RDX),
                                               I386_CALLER_SAVED, ALL_REGISTERS};

static const Register i386_partners[X86_REGISTER_LIMIT] = {
    [RAX] = RDX, [RDX] = RCX, [RCX] = RBX, [RBX] = RSI, [RSI] = RDI, [RDI] = RBP};

const RegisterFile i386_registers = {
    .integer = I386_INTEGER,
    .floating = I386_SSE,
    .stacked = X87_REGISTERS,
    .masks = MASK_REGISTERS,
    .callee_saved = REGISTER_BIT(RBX) | REGISTER_RANGE(RBP, RDI),
    .caller_saved = I386_CALLER_SAVED | MASK_REGISTERS,
    .stack_pointer = RSP,
    .frame_pointer = RBP,
    .locals_pointer = RSI,
    .preferences = i386_preferences,
    .partners = i386_partners,
    .mark = "%",
    .name = i386_name_of,
    .named = find_i386_named,
    .dwarf_numbers = i386_dwarf_numbers,
    .letters = x86_constraint_letters,
    .is_flag_condition = x86_is_flag_condition,
    .add_clobber = x86_add_clobber,
};
