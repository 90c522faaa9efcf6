// The file and line of a symbol, for -l.
#include "binutils/nm/nm.h"

Sources sources_open(const SymbolTable *table) {
    const Object *object = table->object;
    Sources sources = {table, lines_open(object), allocate_zeroed(table->count + 1, sizeof(Use))};
    for (size_t i = 1; i < object->section_count && table->section == object->symbols; i++) {
        const Section *target = relocation_target(object, &object->sections[i]);
        Elf_Data *data = target ? section_data(&object->sections[i]) : NULL;
        uint64_t base = target && object->header.e_type == ET_REL ? target->header.sh_addr : 0;
        GElf_Rela relocation;
        for (size_t n = 0; relocation_at(data, n, &relocation); n++) {
            size_t symbol = GELF_R_SYM(relocation.r_info);
            if (symbol < table->count && !sources.first_uses[symbol].section)
                sources.first_uses[symbol] = (Use){target, base + relocation.r_offset};
        }
    }
    return sources;
}

void sources_close(Sources *sources) {
    lines_close(sources->lines);
    free(sources->first_uses);
}

static SourceFrame frame_at(const Sources *sources, const Section *section, uint64_t address) {
    SourceFrames frames = lines_find(sources->lines, section, address);
    return frames.count ? frames.items[0] : (SourceFrame){0};
}

SourceFrame find_source(const Sources *sources, const Entry *entry) {
    SourceFrame frame = {0};
    if (!entry->index)
        return frame;
    const Use *use = &sources->first_uses[entry->index];
    if (is_undefined(entry) && use->section)
        return frame_at(sources, use->section, use->address);
    const Section *section = symbol_section(sources->table, entry->index);
    if (section)
        frame = lines_find_declaration(sources->lines, section, entry->value, entry->name);
    if (section && !frame.line && !(section->header.sh_flags & SHF_TLS))
        frame = frame_at(sources, section, entry->value);
    return frame.line ? frame : (SourceFrame){0};
}
