#include "binutils/common/lines/index.h"

#include <dwarf.h>

void report_damage(DebugIndex *index, const char *cause) {
    if (!index->found_damage)
        object_error(index->object, "the debugging information is damaged: %s", cause);
    index->found_damage = true;
}

// A linker that drops a function keeps its DWARF, and gives it an address where there is no code,
// usually 0. Firmware may have real code there, which is known by where it ends: inside its
// section, and never in the middle of a function.
bool was_dropped(const DebugIndex *index, uint64_t start, uint64_t end) {
    if (index->object->header.e_type == ET_REL)
        return false;
    const Range *section = ranges_next(&index->code_sections, start, NULL);
    if (!section || start != 0)
        return !section;
    const CodeSymbol *last = code_symbol_before(index->symbols, section->item, end - 1);
    return end > section->end || (last && end < last->address + last->size);
}

static void add_unit_ranges(DebugIndex *index, Dwarf_Die *entry) {
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (!was_dropped(index, start, end))
            ranges_add(&index->unit_ranges, start, end, index->units.count);
}

static void find_units(DebugIndex *index, Dwarf *dwarf) {
    Dwarf_CU *handle = NULL;
    IndexedUnit unit = {0};
    uint8_t type;
    int status;
    while (!(status = dwarf_get_units(dwarf, handle, &handle, NULL, &type, &unit.entry, NULL))) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        add_unit_ranges(index, &unit.entry);
        VECTOR_PUSH(index->units, unit);
    }
    if (status < 0)
        report_damage(index, dwarf_errmsg(-1));
    ranges_sort(&index->unit_ranges);
}

static void find_sections(DebugIndex *index) {
    for (size_t i = 1; i < index->object->section_count; i++) {
        const GElf_Shdr *header = &index->object->sections[i].header;
        uint64_t start = header->sh_addr, end = start + header->sh_size;
        if (header->sh_flags & SHF_ALLOC)
            ranges_add(&index->loaded_sections, start, end, i);
        if (header->sh_flags & SHF_EXECINSTR)
            ranges_add(&index->code_sections, start, end, i);
    }
    ranges_sort(&index->code_sections);
    ranges_sort(&index->loaded_sections);
}

// In an object, each type unit may have a .debug_info of its own, in a group. libdw leaves those
// out.
static Reader find_entries(DwarfFile *file) {
    for (size_t i = 1; i < file->object->section_count; i++) {
        const Section *section = &file->object->sections[i];
        if (string_equal(section->name, ".debug_info") && !(section->header.sh_flags & SHF_GROUP))
            return section_reader(file, section);
    }
    return reader_of(file, text_of(""));
}

void index_open(DebugIndex *index, const Object *object, const DebugInfo *info,
                const CodeSymbols *symbols) {
    *index = (DebugIndex){.object = object, .symbols = symbols, .dwarf = info->dwarf};
    if (!info->dwarf)
        return;
    dwarf_file_open(&index->file, info->source, NULL);
    index->file.is_relocated = true;
    index->entries = find_entries(&index->file);
    find_sections(index);
    find_units(index, info->dwarf);
}

void index_close(DebugIndex *index) {
    for (size_t i = 0; i < index->units.count; i++) {
        IndexedUnit *unit = &index->units.items[i];
        VECTOR_FREE(unit->functions);
        VECTOR_FREE(unit->paths);
        line_header_free(&unit->line_header);
        VECTOR_FREE(unit->rows);
        VECTOR_FREE(unit->sequences);
        VECTOR_FREE(unit->sequence_ranges);
    }
    if (index->file.object)
        dwarf_file_close(&index->file);
    abbreviations_free(&index->last_scanned.abbreviations);
    VECTOR_FREE(index->code_sections);
    VECTOR_FREE(index->loaded_sections);
    VECTOR_FREE(index->units);
    VECTOR_FREE(index->unit_ranges);
    VECTOR_FREE(index->functions);
    VECTOR_FREE(index->variables);
    VECTOR_FREE(index->variable_ranges);
}

// Only a variable at a fixed address, or a fixed offset in each thread's storage, has a symbol.
void index_variable(DebugIndex *index, uint64_t offset) {
    Dwarf_Die entry;
    Dwarf_Attribute location;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_offdie(index->dwarf, offset, &entry) ||
        !dwarf_attr(&entry, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0)
        return;
    bool is_per_thread = count == 2 && (steps[1].atom == DW_OP_form_tls_address ||
                                        steps[1].atom == DW_OP_GNU_push_tls_address);
    if (!is_per_thread && (count != 1 || steps->atom != DW_OP_addr))
        return;
    uint64_t address = steps->number;
    if (!is_per_thread && index->object->header.e_type != ET_REL &&
        !ranges_next(&index->loaded_sections, address, NULL)) // the linker dropped it
        return;
    ranges_add(&index->variable_ranges, address, address + 1, index->variables.count);
    VECTOR_PUSH(index->variables, entry);
}

IndexedUnit *indexed_unit(DebugIndex *index, size_t number) {
    IndexedUnit *unit = &index->units.items[number];
    if (!unit->is_indexed) {
        unit->is_indexed = true;
        unit->language = dwarf_srclang(&unit->entry);
        unit->functions.count = 0;
        scan_unit(index, unit);
        ranges_sort(&unit->functions);
    }
    return unit;
}

// Units do not say which data they cover, so all of them must be read.
void index_variables(DebugIndex *index) {
    if (index->has_variables)
        return;
    index->has_variables = true;
    for (size_t i = 0; i < index->units.count; i++) {
        index->units.items[i].is_indexed = false;
        indexed_unit(index, i);
    }
    ranges_sort(&index->variable_ranges);
}
