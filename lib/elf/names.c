#include "lib/elf/names.h"

#include <elf.h>

// Arrays of characters, unlike pointers, cost nothing to relocate when a program starts.
typedef char Name[sizeof "R_X86_64_GOTPC32_TLSDESC"];

#define NAMED(type) [type] = #type

static const Name x86_64_names[] = {
    NAMED(R_X86_64_NONE),
    NAMED(R_X86_64_64),
    NAMED(R_X86_64_PC32),
    NAMED(R_X86_64_GOT32),
    NAMED(R_X86_64_PLT32),
    NAMED(R_X86_64_COPY),
    NAMED(R_X86_64_GLOB_DAT),
    NAMED(R_X86_64_JUMP_SLOT),
    NAMED(R_X86_64_RELATIVE),
    NAMED(R_X86_64_GOTPCREL),
    NAMED(R_X86_64_32),
    NAMED(R_X86_64_32S),
    NAMED(R_X86_64_16),
    NAMED(R_X86_64_PC16),
    NAMED(R_X86_64_8),
    NAMED(R_X86_64_PC8),
    NAMED(R_X86_64_DTPMOD64),
    NAMED(R_X86_64_DTPOFF64),
    NAMED(R_X86_64_TPOFF64),
    NAMED(R_X86_64_TLSGD),
    NAMED(R_X86_64_TLSLD),
    NAMED(R_X86_64_DTPOFF32),
    NAMED(R_X86_64_GOTTPOFF),
    NAMED(R_X86_64_TPOFF32),
    NAMED(R_X86_64_PC64),
    NAMED(R_X86_64_GOTOFF64),
    NAMED(R_X86_64_GOTPC32),
    NAMED(R_X86_64_GOT64),
    NAMED(R_X86_64_GOTPCREL64),
    NAMED(R_X86_64_GOTPC64),
    NAMED(R_X86_64_GOTPLT64),
    NAMED(R_X86_64_PLTOFF64),
    NAMED(R_X86_64_SIZE32),
    NAMED(R_X86_64_SIZE64),
    NAMED(R_X86_64_GOTPC32_TLSDESC),
    NAMED(R_X86_64_TLSDESC_CALL),
    NAMED(R_X86_64_TLSDESC),
    NAMED(R_X86_64_IRELATIVE),
    NAMED(R_X86_64_RELATIVE64),
    NAMED(R_X86_64_GOTPCRELX),
    NAMED(R_X86_64_REX_GOTPCRELX),
};

static const Name i386_names[] = {
    NAMED(R_386_NONE),
    NAMED(R_386_32),
    NAMED(R_386_PC32),
    NAMED(R_386_GOT32),
    NAMED(R_386_PLT32),
    NAMED(R_386_COPY),
    NAMED(R_386_GLOB_DAT),
    [R_386_JMP_SLOT] = "R_386_JUMP_SLOT",
    NAMED(R_386_RELATIVE),
    NAMED(R_386_GOTOFF),
    NAMED(R_386_GOTPC),
    NAMED(R_386_32PLT),
    NAMED(R_386_TLS_TPOFF),
    NAMED(R_386_TLS_IE),
    NAMED(R_386_TLS_GOTIE),
    NAMED(R_386_TLS_LE),
    NAMED(R_386_TLS_GD),
    NAMED(R_386_TLS_LDM),
    NAMED(R_386_16),
    NAMED(R_386_PC16),
    NAMED(R_386_8),
    NAMED(R_386_PC8),
    NAMED(R_386_TLS_GD_32),
    NAMED(R_386_TLS_GD_PUSH),
    NAMED(R_386_TLS_GD_CALL),
    NAMED(R_386_TLS_GD_POP),
    NAMED(R_386_TLS_LDM_32),
    NAMED(R_386_TLS_LDM_PUSH),
    NAMED(R_386_TLS_LDM_CALL),
    NAMED(R_386_TLS_LDM_POP),
    NAMED(R_386_TLS_LDO_32),
    NAMED(R_386_TLS_IE_32),
    NAMED(R_386_TLS_LE_32),
    NAMED(R_386_TLS_DTPMOD32),
    NAMED(R_386_TLS_DTPOFF32),
    NAMED(R_386_TLS_TPOFF32),
    NAMED(R_386_SIZE32),
    NAMED(R_386_TLS_GOTDESC),
    NAMED(R_386_TLS_DESC_CALL),
    NAMED(R_386_TLS_DESC),
    NAMED(R_386_IRELATIVE),
    NAMED(R_386_GOT32X),
};

const char *relocation_type_name(unsigned machine, uint32_t type) {
    const char *name = "";
    if (machine == EM_X86_64 && type < COUNT_OF(x86_64_names))
        name = x86_64_names[type];
    else if ((machine == EM_386 || machine == EM_IAMCU) && type < COUNT_OF(i386_names))
        name = i386_names[type];
    return name[0] ? name : NULL;
}
