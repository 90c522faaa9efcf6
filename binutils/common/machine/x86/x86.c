#include "binutils/common/machine/x86/x86.h"

#include <elf.h>

// ---- Names

static const Format x86_64_formats[] = {
    {"elf64-x86-64", "i386:x86-64", EM_X86_64, ELFCLASS64, ELFDATA2LSB},
    {"elf32-x86-64", "i386:x64-32", EM_X86_64, ELFCLASS32, ELFDATA2LSB},
    {.name = ""},
};

static const Format i386_formats[] = {
    {"elf32-i386", "i386", EM_386, ELFCLASS32, ELFDATA2LSB},
    {.name = ""},
};

static const Format iamcu_formats[] = {
    {"elf32-iamcu", "iamcu", EM_IAMCU, ELFCLASS32, ELFDATA2LSB},
    {.name = ""},
};

static const RegisterRun x86_64_registers[] = {
    {0, 0, 0, "rax|rdx|rcx|rbx|rsi|rdi|rbp|rsp|r8|r9|r10|r11|r12|r13|r14|r15|rip"},
    {17, 16, 0, "xmm"},
    {33, 8, 0, "st"},
    {41, 8, 0, "mm"},
    {49, 0, 0, "rflags|es|cs|ss|ds|fs|gs"},
    {58, 0, 0, "fs.base|gs.base"},
    {62, 0, 0, "tr|ldtr|mxcsr|fcw|fsw"},
    {67, 16, 16, "xmm"},
    {118, 8, 0, "k"},
    {0},
};

static const RegisterRun i386_registers[] = {
    {0, 0, 0, "eax|ecx|edx|ebx|esp|ebp|esi|edi|eip|eflags"},
    {11, 8, 0, "st"},
    {21, 8, 0, "xmm"},
    {29, 8, 0, "mm"},
    {37, 0, 0, "fcw|fsw|mxcsr|es|cs|ss|ds|fs|gs"},
    {48, 0, 0, "tr|ldtr"},
    {93, 8, 0, "k"},
    {0},
};

// ---- Notes

#define X86_OLD_ISA_USED 0xc0000000
#define X86_OLD_ISA_NEEDED 0xc0000001
#define X86_FORMER_ISA_NEEDED 0xc0008000
#define X86_FORMER_ISA_USED 0xc0010000
#define X86_FEATURES_NEEDED 0xc0008001
#define X86_FEATURES_USED 0xc0010001

static const char levels[] = "x86-64-baseline|x86-64-v2|x86-64-v3|x86-64-v4|";
static const char features[] = "x86|x87|MMX|XMM|YMM|ZMM|FXSR|XSAVE|XSAVEOPT|XSAVEC|TMM|MASK|";
static const char old_extensions[] =
    "i486|586|686|SSE|SSE2|SSE3|SSSE3|SSE4_1|SSE4_2|AVX|AVX2|AVX512F|"
    "AVX512CD|AVX512ER|AVX512PF|AVX512VL|AVX512DQ|AVX512BW|";
static const char former_extensions[] =
    "CMOV|SSE|SSE2|SSE3|SSSE3|SSE4_1|SSE4_2|AVX|AVX2|FMA|AVX512F|AVX512CD|AVX512ER|AVX512PF|AVX512VL|"
    "AVX512DQ|AVX512BW|AVX512_4FMAPS|AVX512_4VNNIW|AVX512_BITALG|AVX512_IFMA|AVX512_VBMI|AVX512_VBMI2|"
    "AVX512_VNNI|AVX512_BF16|";

static const PropertyMask properties[] = {
    {GNU_PROPERTY_X86_ISA_1_NEEDED, "x86 ISA needed", levels, ""},
    {GNU_PROPERTY_X86_ISA_1_USED, "x86 ISA used", levels, ""},
    {GNU_PROPERTY_X86_FEATURE_1_AND, "x86 feature", "IBT|SHSTK|LAM_U48|LAM_U57|", "<None>"},
    {X86_FEATURES_NEEDED, "x86 feature needed", features, "<None>"},
    {X86_FEATURES_USED, "x86 feature used", features, "<None>"},
    {X86_OLD_ISA_USED, "x86 ISA used", old_extensions, ""},
    {X86_OLD_ISA_NEEDED, "x86 ISA needed", old_extensions, ""},
    {X86_FORMER_ISA_USED, "x86 ISA used", former_extensions, "<None>"},
    {X86_FORMER_ISA_NEEDED, "x86 ISA needed", former_extensions, "<None>"},
    {0},
};

static const StatusLayout status_layouts[] = {
    {336, 32, 112, 216}, // x86-64
    {296, 24, 72, 216},  // x32
    {144, 24, 72, 68},   // i386
    {0},
};

// ---- The procedure linkage table
//
// An entry is `jmp *slot`, perhaps after an endbr and a bnd prefix. x86-64 addresses the slot from
// %rip. An i386 program gives its address outright, and a library its distance from %ebx.

enum { SHORT_ENTRY = 8, LONG_ENTRY = 16, INSTRUCTION_SIZE = 6, ENDBR_SIZE = 4 };
enum { INDIRECT_OPCODE = 0xff, BND_PREFIX = 0xf2 };
// The ModRM bytes of `push` and `jmp` through memory.
enum { PUSH_DIRECT = 0x35, PUSH_FROM_EBX = 0xb3, JUMP_DIRECT = 0x25, JUMP_FROM_EBX = 0xa3 };

static bool has_endbr(const uint8_t *entry) {
    return memcmp(entry, "\xf3\x0f\x1e", 3) == 0;
}

static uint64_t find_slot(PltEntry entry, bool is_64_bit) {
    const uint8_t *bytes = (const uint8_t *)entry.code.bytes;
    if (entry.code.length < INSTRUCTION_SIZE)
        return 0;
    size_t at = has_endbr(bytes) ? ENDBR_SIZE : 0;
    at += bytes[at] == BND_PREFIX;
    if (at + INSTRUCTION_SIZE > entry.code.length || bytes[at] != INDIRECT_OPCODE)
        return 0;
    int32_t displacement = load32(bytes + at + 2);
    if (bytes[at + 1] == JUMP_DIRECT)
        return is_64_bit ? entry.address + at + INSTRUCTION_SIZE + displacement
                         : (uint32_t)displacement;
    return entry.got && bytes[at + 1] == JUMP_FROM_EBX ? entry.got + displacement : 0;
}

static uint64_t x86_64_plt_slot(PltEntry entry) {
    return find_slot(entry, true);
}

static uint64_t i386_plt_slot(PltEntry entry) {
    return find_slot(entry, false);
}

// A table for lazy binding starts with an entry that calls the dynamic linker.
static PltShape plt_shape(PltEntry table) {
    const uint8_t *bytes = (const uint8_t *)table.code.bytes;
    if (table.code.length < SHORT_ENTRY)
        return (PltShape){0};
    if (bytes[0] == INDIRECT_OPCODE && (bytes[1] == PUSH_DIRECT || bytes[1] == PUSH_FROM_EBX))
        return (PltShape){.first = LONG_ENTRY, .size = LONG_ENTRY};
    bool starts_with_jump = find_slot(table, true) != 0;
    return (PltShape){.size = !starts_with_jump ? 0 : has_endbr(bytes) ? LONG_ENTRY : SHORT_ENTRY};
}

// ---- The machines

const Machine x86_64_machine = {
    .number = EM_X86_64,
    .architecture = ARCHITECTURE_X86_64,
    .formats = x86_64_formats,
    .registers = x86_64_registers,
    .properties = properties,
    .status_layouts = status_layouts,
    .has_large_sections = true,
    .has_only_eh_frame = true,
    .may_change_machine = true,
    .has_own_types_checked = true,
    .plt_shape = plt_shape,
    .plt_slot = x86_64_plt_slot,
};

const Machine i386_machine = {
    .number = EM_386,
    .architecture = ARCHITECTURE_I386,
    .formats = i386_formats,
    .registers = i386_registers,
    .properties = properties,
    .status_layouts = status_layouts,
    .has_only_eh_frame = true,
    .may_change_machine = true,
    .plt_shape = plt_shape,
    .plt_slot = i386_plt_slot,
};

const Machine iamcu_machine = {
    .number = EM_IAMCU,
    .architecture = ARCHITECTURE_I386,
    .formats = iamcu_formats,
    .status_layouts = status_layouts,
    .plt_shape = plt_shape,
    .plt_slot = i386_plt_slot,
};
