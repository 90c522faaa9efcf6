// The report of .debug_info: each unit's header, then its entries with their attributes.
#include "binutils/common/dwarf/expressions.h"
#include "binutils/common/dwarf/names.h"
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/units.h"
#include "binutils/common/dwarf/value_text.h"

// Types that name one another may form a loop.
enum { LONGEST_TYPE_CHAIN = 20 };

typedef struct Walk {
    const DwarfRequest *request;
    Buffer *out;
    Unit unit;
    bool has_frame_base;
} Walk;

static void print_unit_header(Buffer *out, const Unit *unit) {
    static const char *const types[] = {"",         "compile",       "type",      "partial",
                                        "skeleton", "split_compile", "split_type"};
    put_format(out,
               "  Compilation Unit @ offset %#" PRIx64 ":\n"
               "   Length:        %#" PRIx64 " (%u-bit)\n"
               "   Version:       %u\n",
               unit->offset, unit->length, 8 * unit->offset_size, unit->version);
    if (unit->version >= 5)
        put_format(out, "   Unit Type:     DW_UT_%s (%x)\n",
                   unit->type < COUNT_OF(types) ? types[unit->type] : "???", unit->type);
    put_format(out, "   Abbrev Offset: %#" PRIx64 "\n   Pointer Size:  %u\n",
               unit->abbreviations_offset, unit->address_size);
    if (unit->type == DW_UT_type || unit->type == DW_UT_split_type)
        put_format(out, "   Signature:     %#" PRIx64 "\n   Type Offset:   %#" PRIx64 "\n",
                   unit->signature, unit->type_offset);
    else if (unit->type == DW_UT_skeleton || unit->type == DW_UT_split_compile)
        put_format(out, "   DWO ID:        %#" PRIx64 "\n", unit->signature);
}

// The entry of this unit that the value refers to, or NULL. `reader` is left at its attributes.
static const Abbreviation *follow(const Unit *unit, const FormValue *value, Reader *reader) {
    bool is_local = is_local_reference_form(value->form);
    uint64_t offset = value->number + (is_local ? unit->offset : 0);
    if ((!is_local && value->form != DW_FORM_ref_addr) || offset < unit->offset ||
        offset >= (uint64_t)(unit->entries.end - unit->entries.start))
        return NULL;
    *reader = reader_at(unit->entries, offset);
    return read_abbreviation(unit, reader);
}

// The names of a type and of those that it is made from. `budget` bounds how many are visited.
static void put_type_names(const Walk *walk, const FormValue *reference, unsigned *budget) {
    const Unit *unit = &walk->unit;
    Reader reader;
    const Abbreviation *type = *budget ? follow(unit, reference, &reader) : NULL;
    *budget -= type != NULL;
    for (size_t i = 0; type && i < type->spec_count; i++) {
        uint64_t attribute = spec_at(unit, type, i)->attribute;
        FormValue value = read_value(unit, &reader, spec_at(unit, type, i));
        if (value.form == DW_FORM_implicit_const) // GNU's readelf goes no further
            return;
        if (attribute == DW_AT_type) {
            put_type_names(walk, &value, budget);
        } else if ((attribute == DW_AT_name || attribute == DW_AT_linkage_name) &&
                   (value.form == DW_FORM_strp || value.form == DW_FORM_string)) {
            put_string(walk->out, ", ");
            put_name(walk->out, value_string(unit, &value));
        }
    }
}

static void put_explanation(Walk *walk, uint64_t attribute, const FormValue *value) {
    Buffer *out = walk->out;
    Reader reader;
    const Abbreviation *imported;
    if (is_location_list(&walk->unit, attribute, value->form)) {
        put_string(out, " (location list)");
    } else if (is_block_form(value->form) && takes_expression(attribute)) {
        put_string(out, "\t(");
        bool uses_frame_base = put_expression(&walk->unit, value->block);
        put_string(out,
                   uses_frame_base && !walk->has_frame_base ? ") [without DW_AT_frame_base]" : ")");
    } else if (attribute == DW_AT_import && (imported = follow(&walk->unit, value, &reader))) {
        put_format(out, "\t[Abbrev Number: %" PRIu64 " (", imported->code);
        put_tag_name(out, imported->tag);
        put_string(out, ")]");
    } else if (attribute == DW_AT_type && walk->request->wide) {
        put_type_names(walk, value, &(unsigned){LONGEST_TYPE_CHAIN});
    } else {
        put_enumerator(out, attribute, value->number);
    }
}

static void print_attribute(Walk *walk, uint64_t offset, const AttributeSpec *spec,
                            const FormValue *value) {
    Buffer *out = walk->out;
    put_string(out, "    <");
    put_hex(out, offset, 1);
    put_string(out, ">   ");
    put_attribute_name(out, spec->attribute);
    put_char(out, ':');
    if (spec->form == DW_FORM_indirect) {
        put_char(out, ' ');
        put_form_name(out, value->form, true);
    }
    if (walk->request->wide) {
        put_string(out, " (");
        put_form_name(out, value->form, false);
        put_char(out, ')');
    }
    put_value(&walk->unit, value, ' ');
    put_explanation(walk, spec->attribute, value);
    put_char(out, '\n');
}

static void put_entry_start(Buffer *out, int64_t depth, uint64_t offset) {
    put_string(out, " <");
    put_signed(out, depth);
    put_string(out, "><");
    put_hex(out, offset, 1);
    put_string(out, ">: ");
}

static void print_entry_heading(Buffer *out, const Abbreviation *entry) {
    put_string(out, "Abbrev Number: ");
    put_unsigned(out, entry ? entry->code : 0);
    if (entry) {
        put_string(out, " (");
        put_tag_name(out, entry->tag);
        put_char(out, ')');
    }
    put_char(out, '\n');
}

static void walk_attributes(Walk *walk, Reader *reader, const Abbreviation *entry, bool is_shown) {
    if (entry->tag == DW_TAG_subprogram || entry->tag == DW_TAG_entry_point)
        walk->has_frame_base = false;
    for (size_t i = 0; i < entry->spec_count; i++) {
        const AttributeSpec *spec = spec_at(&walk->unit, entry, i);
        uint64_t offset = reader_offset(reader);
        FormValue value = read_value(&walk->unit, reader, spec);
        if (reader->input->is_damaged)
            return;
        walk->has_frame_base |= spec->attribute == DW_AT_frame_base;
        if (is_shown)
            print_attribute(walk, offset, spec, &value);
    }
}

// With --dwarf-start, it returns false on leaving the siblings of the entry that it started at.
static bool walk_entries(Walk *walk) {
    const DwarfRequest *request = walk->request;
    Reader reader = walk->unit.entries;
    int64_t depth = 0, start_depth = -1, last_depth = 0;
    while (has_more(&reader)) {
        uint64_t offset = reader_offset(&reader);
        const Abbreviation *entry = read_abbreviation(&walk->unit, &reader);
        if (!entry && !depth && !has_more(&reader)) // padding
            break;
        bool has_started = offset >= request->start_offset;
        bool is_shown =
            has_started && (!request->has_depth_limit || depth < (int64_t)request->depth_limit);
        if (entry && request->start_offset && offset == request->start_offset)
            start_depth = depth;
        if (is_shown) {
            put_entry_start(walk->out, depth, offset);
            print_entry_heading(walk->out, entry);
        } else if (has_started && entry && last_depth < (int64_t)request->depth_limit) {
            put_entry_start(walk->out, depth, offset);
            put_string(walk->out, "...\n");
        }
        if (entry) {
            last_depth = has_started ? depth : last_depth;
            walk_attributes(walk, &reader, entry, is_shown);
            depth += entry->has_children;
        } else if (--depth < start_depth && start_depth >= 0) {
            return false;
        }
    }
    return true;
}

void print_entries(Reader reader, const Section *section) {
    Walk walk = {.request = file_of(&reader)->request, .out = file_of(&reader)->out};
    uint64_t start = walk.request->start_offset;
    if (!start)
        put_section_heading(file_of(&reader), section);
    while (unit_next(&walk.unit, &reader, strstr(section->name, "_types"))) {
        if (!start)
            print_unit_header(walk.out, &walk.unit);
        if (reader_offset(&reader) > start && !walk_entries(&walk)) {
            abbreviations_free(&walk.unit.abbreviations);
            return;
        }
    }
    put_char(walk.out, '\n');
}

// ---- The report of .debug_abbrev: the shapes that entries can have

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
