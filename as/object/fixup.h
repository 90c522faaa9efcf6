// A fixup is a hole in a section, and the expression that belongs there. After layout most can be
// filled. The rest become relocations, which ask the linker to fill them.
#pragma once

#include "as/object/section.h"

typedef enum FixupKind {
    FIXUP_PLAIN,
    FIXUP_SIGNED,   // the processor extends it to 64 bits
    FIXUP_RELATIVE, // to the end of the instruction, or in data to the hole itself
    FIXUP_BRANCH,   // relative, and may go through the PLT
    FIXUP_EXPLICIT, // from .reloc, which names the relocation
} FixupKind;

typedef struct Fixup {
    Value value;
    Position position;
    const char *at;
    uint8_t size; // in bytes
    uint8_t kind;
    uint8_t to_end; // bytes from the hole's start to the end of its instruction
    uint8_t type;   // the relocation, if explicit; for @GOTPCREL, one that allows a rewrite, or 0
    bool is_bare_name; // memory, written in Intel syntax with no brackets and no size
} Fixup;

// The modifier of this name, in either case; MODIFIER_NONE if there is none.
Modifier modifier_named(Text name);

void fixup_add(Assembler *as, const Fixup *fixup);

// Appends `size` bytes that will hold the value.
void put_value(Assembler *as, Section *section, Value value, unsigned size, FixupKind kind);

// Appends the address of a place `offset` bytes into another section. For use after layout.
void put_reference(Assembler *as, Section *section, const Section *target, uint64_t offset,
                   unsigned size);

void fixups_apply(Assembler *as);
