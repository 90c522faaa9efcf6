// The holes that x86's instructions have, and the relocations that they become.
#pragma once

#include "as/x86/state.h"

// What a displacement or an immediate means to the processor.
typedef enum FieldKind {
    FIELD_PLAIN,
    FIELD_SIGNED,          // it is extended to 64 bits
    FIELD_BRANCH,          // a distance from the end of the instruction, perhaps to a PLT entry
    FIELD_NARROW_BRANCH,   // the same outside 64-bit mode, where the sum wraps round
    FIELD_RIP,             // the same distance, in an address
    FIELD_GOT_LOAD,        // as FIELD_RIP, in an instruction that the linker may rewrite
    FIELD_REX_GOT_LOAD,    // likewise, in one with a REX prefix
    FIELD_GOT_OFFSET_LOAD, // and on i386, where a register holds the GOT's address
    FIELD_PLAIN_NAME, // as the first two, for Intel syntax's memory with no brackets and no size
    FIELD_SIGNED_NAME,
    FIELD_KIND_COUNT
} FieldKind;

extern const FixupKind FIELD_KINDS[FIELD_KIND_COUNT];

enum { MODIFIER_PLT = R_X86_64_PLT32 };
static_assert(R_386_PLT32 == MODIFIER_PLT, "both machines have one number for @PLT");

static inline FieldKind branch_field(Mode mode, unsigned size) {
    return mode == MODE_64 || size == 1 ? FIELD_BRANCH : FIELD_NARROW_BRANCH;
}

uint32_t choose_relocation(Assembler *as, const Fixup *fixup, Value *value, bool is_relative);
