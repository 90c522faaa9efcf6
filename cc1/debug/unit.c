// The file as a whole: the entry of its compilation unit, and the sections, which are printed last.
#include "cc1/debug/writer.h"
#include "lib/base/quote.h"

static unsigned language_code(void) {
    StandardYear year = options.dialect.year;
    return year >= C11 && is_dwarf_5() ? DW_LANG_C11 : year >= C99 ? DW_LANG_C99 : DW_LANG_C89;
}

static void write_unit_entry(Dwarf *dwarf, const char *folder, const char *file) {
    DebugSection *info = &dwarf->info;
    begin_section(info, options.dwarf_version);
    if (is_dwarf_5())
        put_bytes(&info->bytes, (uint8_t[]){DW_UT_compile, address_size()}, 2);
    put_hole(dwarf, info, OFFSET_SIZE, ".Ldebug_abbrev");
    if (!is_dwarf_5())
        put_char(&info->bytes, address_size());
    begin_entry(dwarf, DW_TAG_compile_unit, true);
    // By this, a report of a run-time check knows that it can trust the variables' places.
    bool shows_values = options.checks.enabled && !options.file_settings.optimization;
    add_string(dwarf, DW_AT_producer,
               shows_values ? "mini-cc1 " MINI_VERSION " -O0" : "mini-cc1 " MINI_VERSION);
    add_attribute(dwarf, DW_AT_language, DW_FORM_data1);
    put_char(&info->bytes, (char)language_code());
    add_string(dwarf, DW_AT_name, file);
    add_string(dwarf, DW_AT_comp_dir, folder);
    add_attribute(dwarf, DW_AT_stmt_list, DW_FORM_sec_offset);
    put_hole(dwarf, info, OFFSET_SIZE, ".Ldebug_line");
    add_attribute(dwarf, DW_AT_low_pc, DW_FORM_addr);
    put_little_endian(&info->bytes, 0, address_size());
    add_attribute(dwarf, DW_AT_ranges, DW_FORM_sec_offset);
    put_hole(dwarf, info, OFFSET_SIZE, ".Ldebug_functions");
    end_entry(dwarf);
}

// The header gives the size of an address, no segments, and no table of offsets.
static void begin_lists(DebugSection *section) {
    begin_section(section, options.dwarf_version);
    put_little_endian(&section->bytes, address_size(), 2);
    put_little_endian(&section->bytes, 0, OFFSET_SIZE);
}

// From this the assembler knows to write its table of lines in version 5.
static void put_first_file(Buffer *assembly, const char *folder, const char *file) {
    put_string(assembly, "\t.file 0 ");
    put_quoted(assembly, text_of(folder));
    put_char(assembly, ' ');
    put_quoted(assembly, text_of(file));
    put_char(assembly, '\n');
}

DebugWriter *debug_begin_file(Buffer *assembly, Origins *origins) {
    DebugWriter *writer = allocate_zeroed(1, sizeof *writer);
    Dwarf *dwarf = writer->locations.dwarf = &writer->dwarf;
    dwarf->assembly = assembly;
    dwarf->origins = origins;
    char *working_folder = origin_working_folder(origins);
    const char *folder = mapped_path(&dwarf->arena, working_folder ? working_folder : ".");
    const char *file = mapped_path(&dwarf->arena, origin_main_file(origins));
    if (is_dwarf_5()) {
        put_first_file(assembly, folder, file);
        begin_lists(&dwarf->range_lists);
        begin_lists(&dwarf->location_lists);
    }
    file_number(dwarf, origin_main_file(origins));
    write_unit_entry(dwarf, folder, file);
    free(working_folder);
    return writer;
}

// The index by which a debugger finds the unit for an address.
static void print_address_ranges(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf;
    enum { VERSION = 2, HEADER_PADDING = 4 };
    DebugSection section = {0};
    begin_section(&section, VERSION);
    put_hole(dwarf, &section, OFFSET_SIZE, ".Ldebug_info");
    put_little_endian(&section.bytes, address_size(), 2 + HEADER_PADDING);
    for (size_t i = 0; i < writer->functions.count; i++) {
        put_code_address(&section, writer->functions.items[i].start);
        put_code_length(dwarf, &section, writer->functions.items[i]);
    }
    put_repeated(&section.bytes, 0, 2 * address_size());
    end_section(&section);
    print_section(dwarf, "aranges", &section);
}

static void write_remaining_entries(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf;
    write_inlined_functions(writer);
    write_callees(&writer->locations);
    for (size_t i = 0; describes_variables() && i < described_globals.count; i++) {
        begin_variable(dwarf, described_globals.items[i]);
        end_entry(dwarf);
    }
    if (describes_variables())
        write_pending_types(dwarf);
    end_children(dwarf);
    resolve_references(dwarf);
}

void debug_end_file(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf;
    write_remaining_entries(writer);
    size_t functions = put_range_list(dwarf, writer->functions.items, writer->functions.count);
    put_char(&dwarf->abbreviations.bytes, 0);
    end_section(&dwarf->info);
    if (is_dwarf_5()) {
        end_section(&dwarf->range_lists);
        end_section(&dwarf->location_lists);
    }

    if (options.intel_syntax) // where a variable named `rax` could not be named
        put_string(dwarf->assembly, "\t.att_syntax\n");
    print_section(dwarf, "info", &dwarf->info);
    print_section(dwarf, "abbrev", &dwarf->abbreviations);
    print_section(dwarf, range_lists_name(), &dwarf->range_lists);
    put_format(dwarf->assembly, "\t.set\t.Ldebug_functions, .Ldebug_%s+%zu\n", range_lists_name(),
               functions);
    if (dwarf->location_lists.holes.count)
        print_section(dwarf, location_lists_name(), &dwarf->location_lists);
    print_address_ranges(writer);
    print_section(dwarf, "line", &(DebugSection){0});
    if (options.intel_syntax)
        put_string(dwarf->assembly, "\t.intel_syntax noprefix\n");
}
