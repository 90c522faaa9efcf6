// The report of .debug_abbrev: the shapes that the entries of .debug_info can have.
#include "binutils/common/dwarf/names.h"
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/units.h"

static void print_abbreviation(Buffer *out, const Abbreviations *table, const Abbreviation *entry) {
    put_format(out, "   %" PRIu64 "      ", entry->code);
    put_tag_name(out, entry->tag);
    put_string(out, entry->has_children ? "    [has children]\n" : "    [no children]\n");
    for (size_t i = 0; i < entry->spec_count; i++) {
        const AttributeSpec *spec = &table->specs.items[entry->first_spec + i];
        put_string(out, "    ");
        put_attribute_name(out, spec->attribute);
        put_char(out, ' ');
        put_form_name(out, spec->form, true);
        if (spec->form == DW_FORM_implicit_const)
            put_format(out, ": %" PRId64, spec->constant);
        put_char(out, '\n');
    }
    put_string(out, "    DW_AT value: 0     DW_FORM value: 0\n");
}

void print_abbreviations(Reader reader, const Section *section) {
    Buffer *out = file_of(&reader)->out;
    Abbreviations table = {0};
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader)) {
        uint64_t offset = reader_offset(&reader);
        abbreviations_read(&table, &reader);
        if (table.list.count)
            put_format(out, "  Number TAG (%#" PRIx64 ")\n", offset);
        for (size_t i = 0; i < table.list.count; i++)
            print_abbreviation(out, &table, &table.list.items[i]);
    }
    put_char(out, '\n');
    abbreviations_free(&table);
}
