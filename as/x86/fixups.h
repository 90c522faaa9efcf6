// The holes that x86's instructions have, and the relocations that they become.
#pragma once

#include "as/assembler.h"

// What a displacement or an immediate means to the processor.
typedef enum FieldKind {
    FIELD_PLAIN,
    FIELD_SIGNED,       // it is extended to 64 bits
    FIELD_BRANCH,       // a distance from the end of the instruction, perhaps to a PLT entry
    FIELD_RIP,          // the same distance, in an address
    FIELD_GOT_LOAD,     // as FIELD_RIP, in an instruction that the linker may rewrite
    FIELD_REX_GOT_LOAD, // likewise, in one with a REX prefix
    FIELD_PLAIN_NAME,   // as the first two, for Intel syntax's memory with no brackets and no size
    FIELD_SIGNED_NAME,
    FIELD_KIND_COUNT
} FieldKind;

extern const FixupKind FIELD_KINDS[FIELD_KIND_COUNT];

// The modifiers that the encoder looks for.
enum {
    MODIFIER_PLT = R_X86_64_PLT32,
    MODIFIER_GOTPCREL = R_X86_64_GOTPCREL,
    MODIFIER_TLSCALL = R_X86_64_TLSDESC_CALL,
};

uint32_t choose_relocation(Assembler *as, const Fixup *fixup, const Value *value, bool is_relative);
