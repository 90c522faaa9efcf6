#include "lib/elf/names.h"

#include "lib/elf/relocations/relocations.h"

#include <elf.h>

// Arrays of characters, unlike pointers, cost nothing to relocate when a program starts.
typedef char Name[sizeof "R_386_TLS_DESC_CALL"];

#define NAMED(type) [type] = #type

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
    const RelocationType *known = relocation_type(machine, type);
    const char *name = known ? known->name : "";
    if ((machine == EM_386 || machine == EM_IAMCU) && type < COUNT_OF(i386_names))
        name = i386_names[type];
    return name[0] ? name : NULL;
}
