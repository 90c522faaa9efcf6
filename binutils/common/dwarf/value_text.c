#include "binutils/common/dwarf/value_text.h"

void put_byte_block(Buffer *out, Reader block) {
    put_unsigned(out, block.end - block.at);
    put_string(out, " byte block: ");
    for (; block.at < block.end; block.at++) {
        put_hex(out, *block.at, 1);
        put_char(out, ' ');
    }
}

static void put_string_value(const FormValue *value, const char *string) {
    Buffer *out = file_of(&value->block)->out;
    if (value->form != DW_FORM_string) {
        if (file_of(&value->block)->request->wide)
            put_string(out, "(offset: ");
        else if (is_string_index_form(value->form))
            put_string(out, "(indexed string: ");
        else
            put_string(out, value->form == DW_FORM_strp ? "(indirect string, offset: "
                                                        : "(indirect line string, offset: ");
        put_alternate_hex(out, value->number);
        put_string(out, "): ");
    }
    put_name(out, string);
}

static void put_data16(Buffer *out, Reader bytes) {
    uint64_t first = read_fixed(&bytes, 8), second = read_fixed(&bytes, 8);
    bool is_big_endian = file_of(&bytes)->object->is_big_endian;
    uint64_t high = is_big_endian ? first : second, low = is_big_endian ? second : first;
    put_string(out, " 0x");
    if (high)
        put_hex(out, high, 1);
    put_hex(out, low, high ? 16 : 1);
}

static void put_number(const Unit *unit, const FormValue *value) {
    Buffer *out = file_of(&value->block)->out;
    uint64_t number = value->number;
    switch (value->form) {
    case DW_FORM_ref1:
    case DW_FORM_ref2:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_ref_udata:
    case DW_FORM_ref_addr:
        put_char(out, '<');
        put_alternate_hex(out, value->form == DW_FORM_ref_addr ? number : number + unit->offset);
        put_char(out, '>');
        break;
    case DW_FORM_ref8: put_alternate_hex(out, number + unit->offset); break;
    case DW_FORM_ref_sig8: put_format(out, "signature: %#" PRIx64, number); break;
    case DW_FORM_GNU_ref_alt: put_format(out, "<alt %#" PRIx64 ">", number); break;
    case DW_FORM_GNU_strp_alt:
        put_format(out, "(alt indirect string, offset: %#" PRIx64 ") ", number);
        break;
    case DW_FORM_sdata:
    case DW_FORM_implicit_const: put_signed(out, number); break;
    case DW_FORM_flag:
    case DW_FORM_flag_present:
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_udata: put_unsigned(out, number); break;
    default: put_alternate_hex(out, number); break;
    }
}

void put_value(const Unit *unit, const FormValue *value, char separator) {
    Buffer *out = file_of(&value->block)->out;
    if (value->form == DW_FORM_data16) {
        put_data16(out, value->block);
        return;
    }
    // GNU's readelf does not show the bytes of an expression that starts with an address's index.
    if (is_block_form(value->form) && has_more(&value->block) && *value->block.at == DW_OP_addrx)
        return;
    put_char(out, separator);
    const char *string = value_string(unit, value);
    if (string)
        put_string_value(value, string);
    else if (is_block_form(value->form))
        put_byte_block(out, value->block);
    else if (is_address_index_form(value->form) || value->form == DW_FORM_loclistx ||
             value->form == DW_FORM_rnglistx)
        put_format(out, "(index: %#" PRIx64 "): %#" PRIx64, value->number,
                   value_resolved(unit, value));
    else
        put_number(unit, value);
}
