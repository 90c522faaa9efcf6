#include "ld/passes/address.h"

#include "ld/passes/frames.h"
#include "ld/passes/merge.h"
#include "ld/passes/passes.h"

uint64_t address_in_section(const InputSection *section, uint64_t offset) {
    switch (section->shape) {
    case SHAPE_MERGED: return merged_address(section, offset);
    case SHAPE_FRAMES: return section_address(section) + moved_frame_offset(section, offset);
    default: return section_address(section) + offset;
    }
}

uint64_t defined_address(const Symbol *symbol) {
    if (!symbol->section)
        return symbol->kind == SYMBOL_DEFINED ? symbol->value : 0;
    return symbol->section->output ? address_in_section(symbol->section, symbol->value) : 0;
}

static void fix_address(Link *link, Symbol *symbol) {
    symbol->address =
        symbol->needs & NEED_PLT_AS_ADDRESS ? plt_address(link, symbol) : defined_address(symbol);
}

static void fix_local_addresses(Link *link, InputFile *file) {
    for (uint32_t i = 1; i < file->first_global; i++)
        fix_address(link, file->symbols[i]);
}

// Relocations far outnumber symbols, so each address is worked out once.
void fix_symbol_addresses(Link *link) {
    for_each_object(link, fix_local_addresses);
    for_each_global(link, fix_address);
}
