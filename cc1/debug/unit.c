// The file as a whole: the entry of its compilation unit, and the sections, which are printed last.
#include "cc1/debug/writer.h"
#include "lib/base/quote.h"

enum { ID_SIZE = 8 };

static bool describes_macros(void) {
    return options.debug_level >= 3;
}

static unsigned language_code(void) {
    StandardYear year = options.dialect.year;
    return year >= C11 && is_dwarf_5() ? DW_LANG_C11 : year >= C99 ? DW_LANG_C99 : DW_LANG_C89;
}

// Returns the offset of the unit's number, if the header has one.
static size_t begin_unit(Dwarf *dwarf, unsigned type) {
    DebugSection *info = &dwarf->info;
    begin_section(info, options.dwarf_version);
    if (is_dwarf_5())
        put_bytes(&info->bytes, (uint8_t[]){type, address_size()}, 2);
    put_section_start(dwarf, info, "abbrev");
    if (!is_dwarf_5())
        put_char(&info->bytes, address_size());
    size_t id_offset = info->bytes.length;
    if (is_dwarf_5() && type != DW_UT_compile)
        put_little_endian(&info->bytes, 0, ID_SIZE);
    begin_entry(dwarf,
                type == DW_UT_skeleton ? by_version(DW_TAG_skeleton_unit, DW_TAG_compile_unit)
                                       : DW_TAG_compile_unit,
                type != DW_UT_skeleton);
    if (is_dwarf_5() || type == DW_UT_compile)
        return id_offset;
    add_attribute(dwarf, DW_AT_GNU_dwo_id, DW_FORM_data8);
    put_little_endian(&info->bytes, 0, ID_SIZE);
    return info->bytes.length - ID_SIZE;
}

static void add_section_start(Dwarf *dwarf, unsigned attribute, const char *name) {
    add_attribute(dwarf, attribute, DW_FORM_sec_offset);
    put_section_start(dwarf, &dwarf->info, name);
}

// What must be in the program itself, to find the unit and the line for an address.
static void add_whereabouts(Dwarf *dwarf, const char *folder) {
    add_string(dwarf, DW_AT_comp_dir, folder);
    add_section_start(dwarf, DW_AT_stmt_list, "line");
    add_attribute(dwarf, DW_AT_low_pc, DW_FORM_addr);
    put_little_endian(&dwarf->info.bytes, 0, address_size());
    add_section_start(dwarf, DW_AT_ranges, "functions");
}

static void write_unit_entry(DebugWriter *writer, const char *file) {
    Dwarf *dwarf = &writer->dwarf;
    writer->id_offset = begin_unit(dwarf, dwarf->is_split ? DW_UT_split_compile : DW_UT_compile);
    // By this, a report of a run-time check knows that it can trust the variables' places.
    bool shows_values = options.checks.enabled && !options.file_settings.optimization;
    add_string(dwarf, DW_AT_producer,
               shows_values ? "mini-cc1 " MINI_VERSION " -O0" : "mini-cc1 " MINI_VERSION);
    add_attribute(dwarf, DW_AT_language, DW_FORM_data1);
    put_char(&dwarf->info.bytes, (char)language_code());
    add_string(dwarf, DW_AT_name, file);
    if (!dwarf->is_split)
        add_whereabouts(dwarf, writer->folder);
    if (describes_macros())
        add_section_start(dwarf, by_version(DW_AT_macros, DW_AT_GNU_macros), "macro");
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
    // The report of a run-time check reads only the program's own file.
    dwarf->is_split = options.splits_dwarf && !reporting_checks(&options.checks);
    char *working_folder = origin_working_folder(origins);
    const char *folder = mapped_path(&dwarf->arena, working_folder ? working_folder : ".");
    writer->folder = arena_copy(&dwarf->arena, folder, strlen(folder) + 1);
    const char *file = mapped_path(&dwarf->arena, origin_main_file(origins));
    if (is_dwarf_5()) {
        put_first_file(assembly, folder, file);
        begin_lists(&dwarf->range_lists);
        begin_lists(&dwarf->location_lists);
    }
    file_number(dwarf, origin_main_file(origins));
    write_unit_entry(writer, file);
    free(working_folder);
    return writer;
}

// The index by which a debugger finds the unit for an address.
static void print_address_ranges(const DebugWriter *writer, Dwarf *dwarf) {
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

static void print_entries(Dwarf *dwarf) {
    put_char(&dwarf->abbreviations.bytes, 0);
    end_section(&dwarf->info);
    print_section(dwarf, "info", &dwarf->info);
    print_section(dwarf, "abbrev", &dwarf->abbreviations);
}

// Only the assembler knows the length of a split unit's lists, so it is the section's first hole.
static void print_lists(Dwarf *dwarf, const char *name, DebugSection *lists) {
    if (is_dwarf_5() && dwarf->is_split) {
        VECTOR_PUSH(lists->holes, (Hole){0});
        Hole *holes = lists->holes.items;
        memmove(holes + 1, holes, (lists->holes.count - 1) * sizeof *holes);
        holes[0] = (Hole){0, OFFSET_SIZE,
                          .expression = format_string(".Ldebug_%s_end-.-%d", name, OFFSET_SIZE)};
        put_hole(dwarf, lists, 0, ".Ldebug_%s_end:", name);
    } else if (is_dwarf_5()) {
        end_section(lists);
    }
    print_section(dwarf, name, lists);
}

// The unit that stays in the object. It names the .dwo file, and both bear the same number, so that
// a debugger can tell if that file is from another compilation.
static void write_skeleton(DebugWriter *writer, Dwarf *skeleton) {
    Dwarf *dwarf = &writer->dwarf;
    const char *name = options.split_dwarf_file ? options.split_dwarf_file : beside_output(".dwo");
    size_t id_offset = begin_unit(skeleton, DW_UT_skeleton);
    add_string(skeleton, by_version(DW_AT_dwo_name, DW_AT_GNU_dwo_name),
               mapped_path(&dwarf->arena, name));
    add_whereabouts(skeleton, writer->folder);
    add_section_start(skeleton, by_version(DW_AT_addr_base, DW_AT_GNU_addr_base), "first_address");
    if (is_dwarf_5()) {
        begin_lists(&skeleton->range_lists);
    } else { // lists of ranges cannot be split in this version
        add_section_start(skeleton, DW_AT_GNU_ranges_base, "ranges");
        skeleton->range_lists = dwarf->range_lists;
    }
    end_entry(skeleton);
    const Buffer *ours = &skeleton->info.bytes, *theirs = &dwarf->info.bytes;
    uint64_t id = hash_mix(text_hash((Text){theirs->bytes, theirs->length}),
                           text_hash((Text){ours->bytes, ours->length}));
    store64(ours->bytes + id_offset, id);
    store64(theirs->bytes + writer->id_offset, id);
}

static void print_addresses(Dwarf *skeleton, DebugSection *addresses) {
    DebugSection header = {0};
    if (is_dwarf_5()) {
        begin_section(&header, options.dwarf_version);
        put_little_endian(&header.bytes, address_size(), 2);
        store32(header.bytes.bytes, header.bytes.length - OFFSET_SIZE + addresses->bytes.length);
    }
    put_hole(skeleton, &header, 0, ".Ldebug_first_address:");
    print_section(skeleton, "addr", &header);
    print_section_contents(skeleton, addresses);
}

// The sections that a split unit leaves in the object.
static void print_whereabouts(const DebugWriter *writer, Dwarf *dwarf) {
    put_hole(dwarf, &dwarf->range_lists, 0, ".Ldebug_functions:");
    put_range_list(dwarf, writer->functions.items, writer->functions.count);
    print_lists(dwarf, range_lists_name(), &dwarf->range_lists);
    print_address_ranges(writer, dwarf);
    print_section(dwarf, "line", &(DebugSection){0});
}

// Under -flto, the next file may describe the same things.
static void remove_marks(const DebugWriter *writer) {
    const Dwarf *dwarf = &writer->dwarf;
    for (size_t i = 0; i < dwarf->marked_types.count; i++)
        dwarf->marked_types.items[i]->debug = NULL;
    for (size_t i = 0; i < dwarf->marked_variables.count; i++)
        dwarf->marked_variables.items[i]->file = dwarf->marked_variables.items[i]->entry = 0;
    for (size_t i = 0; i < writer->inlined.count; i++)
        writer->inlined.items[i]->was_inlined = false;
}

void debug_end_file(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf, skeleton = {.assembly = dwarf->assembly};
    DebugSection macros = {0};
    write_remaining_entries(writer);
    remove_marks(writer);
    if (describes_macros())
        write_macros(dwarf, &macros);
    if (dwarf->is_split)
        write_skeleton(writer, &skeleton);

    if (options.intel_syntax) // where a variable named `rax` could not be named
        put_string(dwarf->assembly, "\t.att_syntax\n");
    print_entries(dwarf);
    if (dwarf->location_lists.holes.count)
        print_lists(dwarf, location_lists_name(), &dwarf->location_lists);
    if (describes_macros())
        print_section(dwarf, "macro", &macros);
    if (dwarf->is_split) {
        if (is_dwarf_5() && dwarf->range_lists.holes.count)
            print_lists(dwarf, range_lists_name(), &dwarf->range_lists);
        print_entries(&skeleton);
        print_addresses(&skeleton, &dwarf->addresses);
    }
    print_whereabouts(writer, dwarf->is_split ? &skeleton : dwarf);
    if (options.intel_syntax)
        put_string(dwarf->assembly, "\t.intel_syntax noprefix\n");
}
