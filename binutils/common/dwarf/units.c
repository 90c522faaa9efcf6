#include "binutils/common/dwarf/units.h"

#include "binutils/common/dwarf/values.h"

void abbreviations_read(Abbreviations *table, Reader *reader) {
    table->list.count = table->specs.count = 0;
    for (uint64_t code; has_more(reader) && (code = read_uleb(reader));) {
        Abbreviation abbreviation = {.code = code, .first_spec = table->specs.count};
        abbreviation.tag = read_uleb(reader);
        abbreviation.has_children = read_fixed(reader, 1);
        while (has_more(reader)) {
            AttributeSpec spec = {.attribute = read_uleb(reader)};
            spec.form = read_uleb(reader);
            if (!spec.attribute && !spec.form)
                break;
            spec.constant = spec.form == DW_FORM_implicit_const ? read_sleb(reader) : 0;
            VECTOR_PUSH(table->specs, spec);
        }
        abbreviation.spec_count = table->specs.count - abbreviation.first_spec;
        VECTOR_PUSH(table->list, abbreviation);
    }
}

void abbreviations_free(Abbreviations *table) {
    VECTOR_FREE(table->list);
    VECTOR_FREE(table->specs);
}

static int compare_codes(const void *left, const void *right) {
    const Abbreviation *a = left, *b = right;
    return (a->code > b->code) - (a->code < b->code);
}

const Abbreviation *read_abbreviation(const Unit *unit, Reader *reader) {
    const Abbreviation *list = unit->abbreviations.list.items;
    size_t count = unit->abbreviations.list.count;
    Abbreviation key = {.code = read_uleb(reader)};
    if (!key.code)
        return NULL;
    if (key.code <= count && list[key.code - 1].code == key.code) // compilers count from 1
        return &list[key.code - 1];
    const Abbreviation *found =
        count ? bsearch(&key, list, count, sizeof key, compare_codes) : NULL;
    if (!found)
        reader_fail(reader);
    return found;
}

static void read_header(Unit *unit, Reader *reader, bool is_types_section) {
    unit->version = read_fixed(reader, 2);
    unit->type = is_types_section ? DW_UT_type : DW_UT_compile;
    if (unit->version >= 5) {
        unit->type = read_fixed(reader, 1);
        unit->address_size = read_fixed(reader, 1);
    }
    unit->abbreviations_offset = read_fixed(reader, unit->offset_size);
    if (unit->version < 5)
        unit->address_size = read_fixed(reader, 1);
    if (unit->type != DW_UT_compile && unit->type != DW_UT_partial)
        unit->signature = read_fixed(reader, 8);
    if (unit->type == DW_UT_type || unit->type == DW_UT_split_type)
        unit->type_offset = read_fixed(reader, unit->offset_size);
    if (unit->version < OLDEST_VERSION || unit->version > NEWEST_VERSION || !unit->address_size ||
        unit->address_size > sizeof(uint64_t))
        reader_fail(reader);
}

// The bases may come after the attributes that count from them, so they are read ahead.
static void read_bases(Unit *unit) {
    Reader reader = unit->entries;
    const Abbreviation *root = has_more(&reader) ? read_abbreviation(unit, &reader) : NULL;
    FormValue low_address = {0};
    if (file_of(&reader)->is_split &&
        unit->version >= 5) { // each of its tables is alone in a section
        unit->strings_base = 2 * unit->offset_size;
        unit->locations_base = unit->ranges_base = 2 * unit->offset_size + 4;
    }
    for (size_t i = 0; root && i < root->spec_count; i++) {
        FormValue value = read_value(unit, &reader, spec_at(unit, root, i));
        switch (spec_at(unit, root, i)->attribute) {
        case DW_AT_low_pc: low_address = value; break;
        case DW_AT_addr_base:
        case DW_AT_GNU_addr_base: unit->addresses_base = value.number; break;
        case DW_AT_str_offsets_base: unit->strings_base = value.number; break;
        case DW_AT_loclists_base: unit->locations_base = value.number; break;
        case DW_AT_rnglists_base: unit->ranges_base = value.number; break;
        default: break;
        }
    }
    unit->base_address = value_resolved(unit, &low_address);
}

bool unit_next(Unit *unit, Reader *reader, bool is_types_section) {
    uint64_t previous_table = unit->abbreviations_offset;
    *unit = (Unit){.offset = reader_offset(reader), .abbreviations = unit->abbreviations};
    if (has_more(reader)) {
        unit->entries = read_table(reader, &unit->offset_size);
        unit->length = unit->entries.end - unit->entries.at;
        read_header(unit, &unit->entries, is_types_section);
    }
    if (!unit->entries.input || reader->input->is_damaged) {
        abbreviations_free(&unit->abbreviations);
        return false;
    }
    if (!unit->abbreviations.list.count || unit->abbreviations_offset != previous_table) {
        Reader table =
            reader_at(named_reader(file_of(reader), "abbrev"), unit->abbreviations_offset);
        abbreviations_read(&unit->abbreviations, &table);
        VECTOR_SORT(unit->abbreviations.list, compare_codes);
    }
    read_bases(unit);
    return true;
}
