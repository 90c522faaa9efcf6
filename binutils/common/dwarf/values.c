#include "binutils/common/dwarf/values.h"

// An item of a table of numbers, or 0 if the section is in another file.
static uint64_t read_indexed(DwarfFile *file, const char *name, uint64_t base, uint64_t index,
                             unsigned size) {
    Reader table = named_reader(file, name);
    if (table.at == table.end)
        return 0;
    table = reader_at(table, base + index * size);
    return read_fixed(&table, size);
}

const char *value_string(const Unit *unit, const FormValue *value) {
    DwarfFile *file = file_of(&value->block);
    Reader text = value->block;
    if (value->form == DW_FORM_strp || value->form == DW_FORM_line_strp) {
        const char *section = value->form == DW_FORM_strp ? "str" : "line_str";
        text = reader_at(named_reader(file, section), value->number);
    } else if (is_string_index_form(value->form)) {
        text = reader_at(named_reader(file, "str"),
                         read_indexed(file, "str_offsets", unit->strings_base, value->number,
                                      unit->offset_size));
    } else if (value->form != DW_FORM_string) {
        return NULL;
    }
    return read_string(&text);
}

const char *find_line_name(FormSizes sizes, const FormValue *name) {
    Unit unit = unit_of_sizes(sizes);
    return value_string(&unit, name);
}

uint64_t value_resolved(const Unit *unit, const FormValue *value) {
    DwarfFile *file = file_of(&value->block);
    if (is_address_index_form(value->form))
        return read_indexed(file, "addr", unit->addresses_base, value->number, unit->address_size);
    if (value->form != DW_FORM_loclistx && value->form != DW_FORM_rnglistx)
        return value->number;
    bool is_location = value->form == DW_FORM_loclistx;
    uint64_t base = is_location ? unit->locations_base : unit->ranges_base;
    return base + read_indexed(file, is_location ? "loclists" : "rnglists", base, value->number,
                               unit->offset_size);
}

static bool can_be_location_list(uint64_t attribute) {
    switch (attribute) {
    case DW_AT_location:
    case DW_AT_frame_base:
    case DW_AT_loclists_base:
    case DW_AT_string_length:
    case DW_AT_return_addr:
    case DW_AT_data_member_location:
    case DW_AT_vtable_elem_location:
    case DW_AT_segment:
    case DW_AT_static_link:
    case DW_AT_use_location:
    case DW_AT_call_value:
    case DW_AT_call_data_value:
    case DW_AT_call_target:
    case DW_AT_call_target_clobbered:
    case DW_AT_GNU_call_site_value:
    case DW_AT_GNU_call_site_data_value:
    case DW_AT_GNU_call_site_target:
    case DW_AT_GNU_call_site_target_clobbered: return true;
    default: return false;
    }
}

bool takes_expression(uint64_t attribute) {
    switch (attribute) {
    case DW_AT_allocated:
    case DW_AT_associated:
    case DW_AT_data_location:
    case DW_AT_byte_stride:
    case DW_AT_upper_bound:
    case DW_AT_lower_bound:
    case DW_AT_rank: return true;
    default: return can_be_location_list(attribute);
    }
}

bool is_location_list(const Unit *unit, uint64_t attribute, uint64_t form) {
    bool is_old_offset = unit->version < 4 && (form == DW_FORM_data4 || form == DW_FORM_data8);
    return (is_old_offset || form == DW_FORM_sec_offset || form == DW_FORM_loclistx) &&
           can_be_location_list(attribute);
}
