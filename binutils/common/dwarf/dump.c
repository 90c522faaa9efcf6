// Chooses the reports, and walks a file's sections in order, handing each to its printer.
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/object/separate_file.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"

static const struct {
    char letter;
    char name[16];
    unsigned reports;
} choices[] = {
    {'a', "abbrev", DWARF_ABBREVIATIONS},
    {'A', "addr", DWARF_ADDRESSES},
    {'r', "aranges", DWARF_ADDRESS_RANGES},
    {'L', "decodedline", DWARF_DECODED_LINES},
    {'f', "frames", DWARF_FRAMES},
    {'F', "frames-interp", DWARF_FRAMES | DWARF_FRAME_TABLES},
    {'i', "info", DWARF_INFO},
    {'k', "links", DWARF_LINKS},
    {'o', "loc", DWARF_LOCATIONS},
    {'m', "macro", DWARF_MACROS},
    {'p', "pubnames", DWARF_PUBLIC_NAMES},
    {'t', "pubtypes", DWARF_PUBLIC_TYPES},
    {'R', "Ranges", DWARF_RANGES},
    {'r', "ranges", DWARF_ADDRESS_RANGES},
    {'l', "rawline", DWARF_RAW_LINES},
    {'l', "line", DWARF_RAW_LINES},
    {'s', "str", DWARF_STRINGS},
    {'O', "str-offsets", DWARF_STRING_OFFSETS},
    {'K', "follow-links", 0},
    {'N', "no-follow-links", 0},
};

static const struct {
    const char *name; // after ".debug_", unless it starts with a dot
    unsigned reports;
    SectionPrinter *print;
} printers[] = {
    {"info", DWARF_INFO, print_entries},
    {"types", DWARF_INFO, print_entries},
    {"abbrev", DWARF_ABBREVIATIONS, print_abbreviations},
    {"line", DWARF_RAW_LINES | DWARF_DECODED_LINES, print_line_programs},
    {"frame", DWARF_FRAMES, print_frames},
    {".eh_frame", DWARF_FRAMES, print_frames},
    {"aranges", DWARF_ADDRESS_RANGES, print_address_ranges},
    {"ranges", DWARF_RANGES, print_old_range_lists},
    {"rnglists", DWARF_RANGES, print_range_lists},
    {"loc", DWARF_LOCATIONS, print_location_lists},
    {"loclists", DWARF_LOCATIONS, print_location_lists},
    {"str", DWARF_STRINGS, print_debug_strings},
    {"line_str", DWARF_THE_REST, print_debug_strings},
    {"str_offsets", DWARF_STRING_OFFSETS | DWARF_STRINGS, print_string_offsets},
    {"addr", DWARF_ADDRESSES, print_address_table},
    {"macro", DWARF_MACROS, print_macros},
    {"macinfo", DWARF_MACROS, print_old_macros},
    {"pubnames", DWARF_PUBLIC_NAMES, print_public_names},
    {"gnu_pubnames", DWARF_PUBLIC_NAMES, print_public_names},
    {"pubtypes", DWARF_PUBLIC_TYPES, print_public_names},
    {"gnu_pubtypes", DWARF_PUBLIC_TYPES, print_public_names},
    {".gnu_debuglink", DWARF_LINKS, print_debug_link},
    {".gnu_debugaltlink", DWARF_LINKS, print_debug_link},
};

static void choose(DwarfRequest *request, Text word, bool is_letter) {
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (is_letter ? word.bytes[0] == choices[i].letter : text_is(word, choices[i].name)) {
            request->reports |= choices[i].reports;
            if (!choices[i].reports)
                request->ignores_links = choices[i].letter == 'N';
            return;
        }
    }
    fatal(
        "the debugging report '%.*s' is not supported; try info (i), decodedline (L) or frames (f)",
        TEXT_ARGUMENTS(word));
}

void dwarf_request_letters(DwarfRequest *request, const char *letters) {
    if (!letters)
        request->reports |= ~(DWARF_DECODED_LINES | DWARF_FRAME_TABLES);
    for (; letters && *letters; letters++)
        choose(request, (Text){letters, 1}, true);
}

void dwarf_request_names(DwarfRequest *request, const char *names) {
    if (!names)
        dwarf_request_letters(request, NULL);
    for (; names && *names; names += *names == ',') {
        Text name = {names, strcspn(names, ",")};
        choose(request, name, false);
        names += name.length;
    }
}

static void print_unknown(Reader reader, const Section *section) {
    if (!file_of(&reader)->request->is_verbose)
        return;
    put_string(file_of(&reader)->out, "Unrecognized debug section: ");
    put_name(file_of(&reader)->out, section->name);
    put_char(file_of(&reader)->out, '\n');
    object_error(file_of(&reader)->object, "%s cannot be decoded; -x shows its bytes",
                 section->name);
}

static SectionPrinter *printer_for(const Section *section, unsigned reports) {
    const char *short_name = short_section_name(section);
    if (!short_name && section->name[0] != '.')
        return NULL;
    Text name = text_of(short_name ? short_name : section->name);
    if (ends_with(name.bytes, ".dwo"))
        name.length -= strlen(".dwo");
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        if (printers[i].reports & reports && text_is(name, printers[i].name))
            return printers[i].print;
    return reports & DWARF_THE_REST && starts_with(section->name, ".debug_") ? print_unknown : NULL;
}

static void dump_section(DwarfFile *file, const Section *section, SectionPrinter *print) {
    if (!section->header.sh_size) {
        put_string(file->out, "\nSection '");
        put_name(file->out, section->name);
        put_string(file->out, "' has no debugging data.\n");
    } else if (section->header.sh_type == SHT_NOBITS) {
        put_string(file->out, "section '");
        put_name(file->out, section->name);
        put_string(file->out, "' has the NOBITS type - its contents are unreliable.\n");
        object_error(file->object, "the contents of %s have been removed", section->name);
    } else {
        file->is_split = ends_with(section->name, ".dwo");
        file->input.is_damaged = false;
        file->passed = (Limit){0};
        print(section_reader(file, section), section);
        if (file->passed.things)
            object_error(file->object, "%s passes the limit of %u %s", section->name,
                         file->passed.most, file->passed.things);
        else if (file->input.is_damaged)
            object_error(file->object, "%s is truncated or damaged", section->name);
    }
}

static void dump_file(const Object *object, const DwarfRequest *request, const char *origin) {
    DwarfFile file;
    dwarf_file_open(&file, object, request);
    file.origin = origin;
    for (size_t i = 1; i < object->section_count; i++) {
        SectionPrinter *print = printer_for(&object->sections[i], request->reports);
        if (print && (request->is_verbose || section_bytes(object, &object->sections[i]).length))
            dump_section(&file, &object->sections[i], print);
    }
    dwarf_file_close(&file);
}

void dwarf_dump(const Object *object, const DwarfRequest *request) {
    if (!request->reports)
        return;
    SeparateFile separate = {0};
    bool has_separate = !request->ignores_links && separate_file_open(&separate, object);
    if (separate.is_linked_by_name && request->reports & DWARF_LINKS && request->is_verbose) {
        put_char(standard_output(), '\n');
        put_name(standard_output(), object->name);
        put_string(standard_output(), ": Found separate debug info file: ");
        put_name(standard_output(), separate.path);
        put_char(standard_output(), '\n');
    }
    dump_file(object, request, has_separate ? object->name : NULL);
    if (has_separate)
        dump_file(&separate.object, request, separate.path);
    separate_file_close(&separate);
}
