#include "cc1/target/registers.h"

#include "lib/base/text.h"

const Register integer_argument_registers[] = {RDI, RSI, RDX, RCX, R8, R9};
const Register microsoft_argument_registers[] = {RCX, RDX, R8, R9};

static const char names[FIRST_VIRTUAL][4][REGISTER_NAME_ROOM] = {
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
    {"xmm0"},
    {"xmm1"},
    {"xmm2"},
    {"xmm3"},
    {"xmm4"},
    {"xmm5"},
    {"xmm6"},
    {"xmm7"},
    {"xmm8"},
    {"xmm9"},
    {"xmm10"},
    {"xmm11"},
    {"xmm12"},
    {"xmm13"},
    {"xmm14"},
    {"xmm15"},
    {"st"},
    {"st(1)"},
};

const char *register_name(Register reg, unsigned size) {
    return names[reg][reg >= XMM0 || size >= 8 ? 0 : size == 4 ? 1 : size == 2 ? 2 : 3];
}

// The names are padded with NULs, so the highest bit that is set tells the length.
char *write_register_name(char *at, Register reg, unsigned size) {
    uint64_t name = load64(register_name(reg, size));
    store64(at, name);
    return at + REGISTER_NAME_ROOM - __builtin_clzll(name) / 8;
}

Register register_named(const char *name) {
    name += *name == '%';
    for (Register reg = RAX; reg < FIRST_VIRTUAL && *name; reg++)
        for (size_t width = 0; width < COUNT_OF(names[reg]); width++)
            if (string_equal(name, names[reg][width]))
                return reg;
    return NO_REGISTER;
}

unsigned register_dwarf_number(Register reg) {
    enum { FIRST_SSE_NUMBER = 17 };
    static const uint8_t first_eight[] = {0, 2, 1, 3, 7, 6, 4, 5};
    if (reg >= XMM0)
        return FIRST_SSE_NUMBER + reg - XMM0;
    return reg <= RDI ? first_eight[reg - RAX] : reg - RAX;
}
