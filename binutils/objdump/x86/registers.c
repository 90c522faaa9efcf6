#include "binutils/objdump/x86/registers.h"

#include "binutils/objdump/x86/encoding.h"

const char *general_register_name(unsigned number, unsigned size, bool has_rex) {
    static const char names[16][4][5] = {
        {"al", "ax", "eax", "rax"},      {"cl", "cx", "ecx", "rcx"},
        {"dl", "dx", "edx", "rdx"},      {"bl", "bx", "ebx", "rbx"},
        {"spl", "sp", "esp", "rsp"},     {"bpl", "bp", "ebp", "rbp"},
        {"sil", "si", "esi", "rsi"},     {"dil", "di", "edi", "rdi"},
        {"r8b", "r8w", "r8d", "r8"},     {"r9b", "r9w", "r9d", "r9"},
        {"r10b", "r10w", "r10d", "r10"}, {"r11b", "r11w", "r11d", "r11"},
        {"r12b", "r12w", "r12d", "r12"}, {"r13b", "r13w", "r13d", "r13"},
        {"r14b", "r14w", "r14d", "r14"}, {"r15b", "r15w", "r15d", "r15"},
    };
    static const char high_bytes[4][3] = {"ah", "ch", "dh", "bh"};
    if (size == 1 && !has_rex && number >= 4 && number < 8)
        return high_bytes[number - 4];
    return names[number][__builtin_ctz(size)];
}

const char *vector_family(unsigned size) {
    return size == 64 ? "zmm" : size == 32 ? "ymm" : "xmm";
}

const char *segment_name(uint8_t prefix) {
    switch (prefix) {
    case PREFIX_ES: return "es";
    case PREFIX_CS: return "cs";
    case PREFIX_SS: return "ss";
    case PREFIX_FS: return "fs";
    case PREFIX_GS: return "gs";
    default: return "ds";
    }
}
