#include "ld/sections/address.h"

#include "ld/sections/cuts.h"
#include "ld/sections/lists.h"

uint64_t address_in_changed_section(const InputSection *section, uint64_t offset) {
    switch (section->shape) {
    case SHAPE_MERGED: return merged_address(section, offset);
    case SHAPE_FRAMES: return section_address(section) + moved_frame_offset(section, offset);
    default: return section_address(section) + offset_after_cuts(section, offset);
    }
}

uint64_t defined_address(const Symbol *symbol) {
    if (!symbol->section)
        return symbol->kind == SYMBOL_DEFINED ? symbol->value : 0;
    return symbol->section->output ? address_in_section(symbol->section, symbol->value) : 0;
}

uint64_t current_destination(const Link *link, const Symbol *symbol, int64_t addend, bool is_call) {
    if (symbol->needs & (is_call ? NEED_PLT : NEED_PLT_AS_ADDRESS))
        return plt_address(link, symbol) + addend;
    if (picks_by_addend(symbol))
        return address_in_section(symbol->section, symbol->value + addend);
    return defined_address(symbol) + addend;
}

uint64_t image_base(const Link *link) {
    if (link->options.has_image_base)
        return link->options.image_base;
    return is_position_independent(link) ? 0
                                         : align_up(machine.image_base, link->options.page_size);
}
