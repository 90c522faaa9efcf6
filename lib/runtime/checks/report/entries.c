// .debug_info is a tree of entries for each source file. An entry is a code and then some values.
// The code picks an *abbreviation*, which gives the entry's tag, says whether children follow, and
// lists the attribute and the form of each value. A code of 0 ends a list of children.
#include "lib/runtime/checks/report/debug.h"

static Reader section_reader(Unit *unit, SectionId id, uint64_t offset) {
    return reader_at(reader_over(&unit->input, unit->module->sections[id]), offset);
}

// ---- Entries

typedef struct Attribute {
    uint64_t name;
    FormValue value;
} Attribute;

// False after the last. `values` is NULL if only the abbreviation is being passed over.
static bool read_attribute(const Unit *unit, Reader *shape, Reader *values, Attribute *attribute) {
    attribute->name = read_uleb(shape);
    uint64_t form = read_uleb(shape);
    if (values && form)
        attribute->value = read_form(unit->sizes, values, form);
    if (form == DW_FORM_implicit_const)
        attribute->value.number = read_sleb(shape);
    return form;
}

// `after` is good even if there is no entry.
static DebugEntry read_entry(Unit *unit, Reader reader) {
    uint64_t code = has_more(&reader) ? read_uleb(&reader) : 0;
    DebugEntry entry = {.unit = unit, .values = reader, .after = reader};
    if (!code)
        return entry;
    if (code >= unit->abbreviations.count || !unit->abbreviations.items[code].input) {
        reader_fail(&entry.after);
        return entry;
    }
    Reader shape = unit->abbreviations.items[code];
    entry.tag = read_uleb(&shape);
    entry.has_children = read_fixed(&shape, 1);
    entry.shape = shape;
    for (Attribute attribute; read_attribute(unit, &shape, &entry.after, &attribute);)
        continue;
    return entry;
}

DebugEntry root_entry(Unit *unit) {
    return read_entry(unit, unit->entries);
}

DebugEntry first_child(const DebugEntry *parent) {
    return parent->has_children ? read_entry(parent->unit, parent->after) : (DebugEntry){0};
}

DebugEntry next_sibling(const DebugEntry *entry) {
    Reader reader = entry->after;
    for (size_t depth = entry->has_children; depth && has_more(&reader);) {
        DebugEntry inner = read_entry(entry->unit, reader);
        depth = inner.tag ? depth + inner.has_children : depth - 1;
        reader = inner.after;
    }
    return read_entry(entry->unit, reader);
}

FormValue attribute_of(const DebugEntry *entry, uint64_t wanted) {
    Reader shape = entry->shape, values = entry->values;
    for (Attribute found; entry->tag && read_attribute(entry->unit, &shape, &values, &found);)
        if (found.name == wanted)
            return found.value;
    return (FormValue){0};
}

DebugEntry referred_entry(const DebugEntry *entry, uint64_t attribute) {
    FormValue value = attribute_of(entry, attribute);
    if (!is_local_reference_form(value.form))
        return (DebugEntry){0};
    Unit *unit = entry->unit;
    return read_entry(unit, reader_at(unit->entries, unit->offset + value.number));
}

static const char *string_of(Unit *unit, FormValue value) {
    if (value.form == DW_FORM_strp || value.form == DW_FORM_line_strp)
        value.block = section_reader(
            unit, value.form == DW_FORM_strp ? SECTION_STRINGS : SECTION_LINE_STRINGS,
            value.number);
    else if (value.form != DW_FORM_string)
        return NULL;
    return read_string(&value.block);
}

// A copy of a function has its name in the entry of the original.
const char *name_of(const DebugEntry *entry) {
    const char *name = string_of(entry->unit, attribute_of(entry, DW_AT_name));
    DebugEntry origin = referred_entry(entry, DW_AT_abstract_origin);
    return name ? name : string_of(entry->unit, attribute_of(&origin, DW_AT_name));
}

// ---- Units

static void read_abbreviations(Unit *unit, uint64_t offset) {
    enum { HIGHEST_CODE = 1 << 16 };
    Reader reader = section_reader(unit, SECTION_ABBREVIATIONS, offset);
    for (uint64_t code; (code = read_uleb(&reader)) && code < HIGHEST_CODE;) {
        while (unit->abbreviations.count <= code)
            VECTOR_PUSH(unit->abbreviations, (Reader){0});
        unit->abbreviations.items[code] = reader;
        read_uleb(&reader);
        read_fixed(&reader, 1);
        for (Attribute attribute; read_attribute(unit, &reader, NULL, &attribute);)
            continue;
    }
}

static Unit *unit_being_read;

static const char *find_file_name(FormSizes sizes, const FormValue *name) {
    (void)sizes;
    return string_of(unit_being_read, *name);
}

static void read_unit(Unit *unit) {
    Reader section = section_reader(unit, SECTION_INFO, unit->offset);
    FormSizes *sizes = &unit->sizes;
    Reader reader = read_table(&section, &sizes->offset_size);
    sizes->version = read_fixed(&reader, 2);
    if (sizes->version >= 5) {
        read_fixed(&reader, 1); // the kind of unit
        sizes->address_size = read_fixed(&reader, 1);
    }
    read_abbreviations(unit, read_fixed(&reader, sizes->offset_size));
    if (sizes->version < 5)
        sizes->address_size = read_fixed(&reader, 1);
    unit->entries = reader;

    DebugEntry root = root_entry(unit);
    const char *producer = string_of(unit, attribute_of(&root, DW_AT_producer));
    unit->keeps_variables = producer && strstr(producer, "mini-cc1") && strstr(producer, " -O0");
    unit->folder = string_of(unit, attribute_of(&root, DW_AT_comp_dir));
    unit->base_address = number_of(&root, DW_AT_low_pc);
    Reader lines = section_reader(unit, SECTION_LINES, number_of(&root, DW_AT_stmt_list));
    unit_being_read = unit;
    line_header_read(&unit->lines, &lines, find_file_name);
}

// .debug_aranges lists each unit's code. The linker leaves what it dropped at address 0.
static bool find_unit_offset(const Module *module, uint64_t address, uint64_t *offset) {
    DwarfInput input = {0};
    for (Reader section = reader_over(&input, module->sections[SECTION_UNIT_RANGES]);
         has_more(&section);) {
        const uint8_t *start = section.at;
        unsigned offset_size;
        Reader table = read_table(&section, &offset_size);
        read_fixed(&table, 2); // the version
        *offset = read_fixed(&table, offset_size);
        size_t size = read_fixed(&table, 1);
        read_fixed(&table, 1); // the size of a segment
        read_part(&table, size ? (size_t)(start - table.at) % (2 * size) : 0);
        while (has_more(&table)) {
            uint64_t low = read_fixed(&table, size), length = read_fixed(&table, size);
            if (low && address - low < length)
                return true;
        }
    }
    return false;
}

Unit *unit_at(Module *module, uint64_t address) {
    uint64_t offset;
    if (!find_unit_offset(module, address, &offset))
        return NULL;
    Unit *unit = module->units;
    while (unit && unit->offset != offset)
        unit = unit->next;
    if (!unit) {
        unit = take_memory(sizeof *unit);
        *unit = (Unit){.next = module->units, .module = module, .offset = offset};
        read_unit(unit);
        module->units = unit;
    }
    return unit->input.is_damaged ? NULL : unit;
}
