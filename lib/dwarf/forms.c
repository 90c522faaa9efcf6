#include "lib/dwarf/forms.h"

// The size of a form that is one number, or 0.
static unsigned fixed_size(FormSizes sizes, uint64_t form) {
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
    case DW_FORM_addr: return sizes.address_size;
    case DW_FORM_ref_addr: return sizes.version == 2 ? sizes.address_size : sizes.offset_size;
    case DW_FORM_strp:
    case DW_FORM_strp_sup:
    case DW_FORM_line_strp:
    case DW_FORM_sec_offset:
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt: return sizes.offset_size;
    default: return 0;
    }
}

size_t form_size(FormSizes sizes, uint64_t form) {
    if (form == DW_FORM_flag_present || form == DW_FORM_implicit_const)
        return 0;
    unsigned size = is_block_form(form) ? 0 : fixed_size(sizes, form);
    return size ? size : VARYING_SIZE;
}

bool is_block_form(uint64_t form) {
    return form == DW_FORM_exprloc || form == DW_FORM_block || form == DW_FORM_block1 ||
           form == DW_FORM_block2 || form == DW_FORM_block4;
}

bool is_local_reference_form(uint64_t form) {
    return form == DW_FORM_ref1 || form == DW_FORM_ref2 || form == DW_FORM_ref4 ||
           form == DW_FORM_ref8 || form == DW_FORM_ref_udata;
}

bool is_address_index_form(uint64_t form) {
    return form == DW_FORM_addrx || form == DW_FORM_GNU_addr_index || form == DW_FORM_addrx1 ||
           form == DW_FORM_addrx2 || form == DW_FORM_addrx3 || form == DW_FORM_addrx4;
}

bool is_string_index_form(uint64_t form) {
    return form == DW_FORM_strx || form == DW_FORM_GNU_str_index || form == DW_FORM_strx1 ||
           form == DW_FORM_strx2 || form == DW_FORM_strx3 || form == DW_FORM_strx4;
}

// The result is put together only at the end. Copying a whole Reader just after one field of it
// was stored makes the processor wait, and that was most of the time of reading an entry.
FormValue read_form(FormSizes sizes, Reader *reader, uint64_t form) {
    if (form == DW_FORM_indirect)
        form = read_uleb(reader);
    const uint8_t *start = reader->at, *end = reader->end;
    uint64_t number = 0;
    switch (form) {
    case DW_FORM_flag_present: number = 1; break;
    case DW_FORM_implicit_const: break;
    case DW_FORM_sdata: number = read_sleb(reader); break;
    case DW_FORM_string: read_string(reader); break;
    case DW_FORM_data16: return (FormValue){form, 0, read_part(reader, 16)};
    case DW_FORM_udata:
    case DW_FORM_ref_udata:
    case DW_FORM_block:
    case DW_FORM_exprloc:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
    case DW_FORM_GNU_str_index:
    case DW_FORM_GNU_addr_index: number = read_uleb(reader); break;
    default: number = read_fixed(reader, fixed_size(sizes, form)); break;
    }
    if (is_block_form(form))
        return (FormValue){form, number, read_part(reader, number)};
    return (FormValue){form, number, {reader->input, reader->start, start, end}};
}
