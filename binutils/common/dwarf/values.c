#include "binutils/common/dwarf/values.h"

// The size of a form that is one number, or 0.
static unsigned fixed_size(const Unit *unit, uint64_t form) {
    switch (form) {
    case DW_FORM_data1:
    case DW_FORM_ref1:
    case DW_FORM_flag:
    case DW_FORM_strx1:
    case DW_FORM_addrx1:
    case DW_FORM_block1: return 1;
    case DW_FORM_data2:
    case DW_FORM_ref2:
    case DW_FORM_strx2:
    case DW_FORM_addrx2:
    case DW_FORM_block2: return 2;
    case DW_FORM_strx3:
    case DW_FORM_addrx3: return 3;
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_strx4:
    case DW_FORM_addrx4:
    case DW_FORM_block4: return 4;
    case DW_FORM_data8:
    case DW_FORM_ref8:
    case DW_FORM_ref_sup8:
    case DW_FORM_ref_sig8: return 8;
    case DW_FORM_addr: return unit->address_size;
    case DW_FORM_ref_addr: return unit->version == 2 ? unit->address_size : unit->offset_size;
    case DW_FORM_strp:
    case DW_FORM_strp_sup:
    case DW_FORM_line_strp:
    case DW_FORM_sec_offset:
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt: return unit->offset_size;
    default: return 0;
    }
}

bool is_block_form(uint64_t form) {
    return form == DW_FORM_exprloc || form == DW_FORM_block || form == DW_FORM_block1 ||
           form == DW_FORM_block2 || form == DW_FORM_block4;
}

bool is_address_index_form(uint64_t form) {
    return form == DW_FORM_addrx || form == DW_FORM_GNU_addr_index ||
           (form >= DW_FORM_addrx1 && form <= DW_FORM_addrx4);
}

bool is_string_index_form(uint64_t form) {
    return form == DW_FORM_strx || form == DW_FORM_GNU_str_index ||
           (form >= DW_FORM_strx1 && form <= DW_FORM_strx4);
}

Value read_value(const Unit *unit, Reader *reader, const AttributeSpec *spec) {
    Value value = {.form = spec->form == DW_FORM_indirect ? read_uleb(reader) : spec->form,
                   .block = *reader};
    unsigned size = fixed_size(unit, value.form);
    switch (value.form) {
    case DW_FORM_flag_present: value.number = 1; break;
    case DW_FORM_implicit_const: value.number = spec->constant; break;
    case DW_FORM_sdata: value.number = read_sleb(reader); break;
    case DW_FORM_string: read_string(reader); break;
    case DW_FORM_data16: value.block = read_part(reader, 16); break;
    case DW_FORM_udata:
    case DW_FORM_ref_udata:
    case DW_FORM_block:
    case DW_FORM_exprloc:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
    case DW_FORM_GNU_str_index:
    case DW_FORM_GNU_addr_index: value.number = read_uleb(reader); break;
    default: value.number = read_fixed(reader, size); break;
    }
    if (is_block_form(value.form))
        value.block = read_part(reader, value.number);
    return value;
}

// An item of a table of numbers, or 0 if the section is in another file.
static uint64_t read_indexed(DwarfFile *file, const char *name, uint64_t base, uint64_t index,
                             unsigned size) {
    Reader table = named_reader(file, name);
    if (table.at == table.end)
        return 0;
    table = reader_at(table, base + index * size);
    return read_fixed(&table, size);
}

const char *value_string(const Unit *unit, const Value *value) {
    DwarfFile *file = value->block.file;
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

uint64_t value_resolved(const Unit *unit, const Value *value) {
    DwarfFile *file = value->block.file;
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
