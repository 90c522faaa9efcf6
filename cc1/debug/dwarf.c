#include "cc1/debug/dwarf.h"

#include "lib/base/quote.h"

// Short, since optimised code names several for each instruction.
#define CODE_LABEL ".LV"

CodeLabel place_label(Dwarf *dwarf) {
    if (dwarf->last_label && dwarf->last_label_end == buffer_total(dwarf->assembly))
        return dwarf->last_label;
    put_string(dwarf->assembly, CODE_LABEL);
    put_unsigned(dwarf->assembly, ++dwarf->last_label);
    put_string(dwarf->assembly, ":\n");
    dwarf->last_label_end = buffer_total(dwarf->assembly);
    return dwarf->last_label;
}

// ---- Sections

void begin_section(DebugSection *section, unsigned version) {
    put_little_endian(&section->bytes, 0, OFFSET_SIZE);
    put_little_endian(&section->bytes, version, 2);
}

void end_section(DebugSection *section) {
    store32(section->bytes.bytes, section->bytes.length - OFFSET_SIZE);
}

void put_hole(Dwarf *dwarf, DebugSection *section, uint32_t size, const char *format, ...) {
    Buffer *text = &dwarf->hole_text;
    text->length = 0;
    va_list arguments;
    va_start(arguments, format);
    put_format_list(text, format, arguments);
    va_end(arguments);
    const char *expression = arena_copy(&dwarf->arena, text->bytes, text->length);
    VECTOR_PUSH(section->holes, (Hole){section->bytes.length, size, .expression = expression});
    put_repeated(&section->bytes, 0, size);
}

static void put_code_point(DebugSection *section, CodePoint point) {
    VECTOR_PUSH(section->holes, (Hole){section->bytes.length, address_size(), .point = point});
    put_repeated(&section->bytes, 0, address_size());
}

void put_code_address(DebugSection *section, CodeLabel label) {
    put_code_point(section, (CodePoint){label, 0});
}

void put_code_length(Dwarf *dwarf, DebugSection *section, CodeRange range) {
    put_hole(dwarf, section, address_size(), CODE_LABEL "%u-" CODE_LABEL "%u", range.end,
             range.start);
}

void put_section_start(Dwarf *dwarf, DebugSection *section, const char *name) {
    if (dwarf->is_split) // the unit has its file to itself
        put_little_endian(&section->bytes, 0, OFFSET_SIZE);
    else
        put_hole(dwarf, section, OFFSET_SIZE, ".Ldebug_%s", name);
}

// ---- Addresses

static void put_address_row(Dwarf *dwarf, DebugSection *section, CodePoint point) {
    CodePoint *key = arena_copy(&dwarf->arena, &point, sizeof point);
    size_t **row =
        (size_t **)map_slot(&dwarf->address_rows, (Text){(const char *)key, sizeof *key});
    if (!*row) {
        *row = ARENA_NEW(&dwarf->arena, size_t);
        **row = dwarf->addresses.holes.count;
        put_code_point(&dwarf->addresses, point);
    }
    put_uleb128(&section->bytes, **row);
}

// gdb knows only GNU's name for the number in a row.
void put_address_operation(Dwarf *dwarf, DebugSection *section, const char *expression,
                           bool is_offset) {
    unsigned offset_code = address_size() == 8 ? DW_OP_const8u : DW_OP_const4u;
    if (dwarf->is_split) {
        put_char(&section->bytes,
                 (char)(is_offset ? DW_OP_GNU_const_index
                                  : by_version(DW_OP_addrx, DW_OP_GNU_addr_index)));
        put_uleb128(&section->bytes, dwarf->addresses.holes.count);
    } else {
        put_char(&section->bytes, (char)(is_offset ? offset_code : DW_OP_addr));
    }
    put_hole(dwarf, dwarf->is_split ? &dwarf->addresses : section, address_size(), "%s",
             expression);
}

// ---- Lists

// In a split unit the assembler decides how long the entries are, so each list has a label.
static void add_list(Dwarf *dwarf, unsigned attribute, DebugSection *lists, const char *name) {
    add_attribute(dwarf, attribute, DW_FORM_sec_offset);
    if (!dwarf->is_split) {
        if (!lists->label)
            lists->label = format_string(".Ldebug_%s", name);
        VECTOR_PUSH(dwarf->info.holes, (Hole){dwarf->info.bytes.length, OFFSET_SIZE, lists->label,
                                              .point.shift = (int)lists->bytes.length});
        put_little_endian(&dwarf->info.bytes, 0, OFFSET_SIZE);
        return;
    }
    put_hole(dwarf, lists, 0, ".Ldebug_list%u:", ++dwarf->list_count);
    put_hole(dwarf, &dwarf->info, OFFSET_SIZE, ".Ldebug_list%u-.Ldebug_%s%s", dwarf->list_count,
             name, is_dwarf_5() || attribute != DW_AT_ranges ? ".dwo" : "");
}

// What an entry of a list covers. The two kinds of list have the same code for the split form.
static void put_extent(Dwarf *dwarf, DebugSection *lists, CodePoint start, CodePoint end,
                       unsigned plain_code) {
    if (dwarf->is_split && (is_dwarf_5() || lists != &dwarf->range_lists)) {
        put_char(&lists->bytes, DW_LLE_startx_length);
        put_address_row(dwarf, lists, start);
        put_hole(dwarf, lists, 0, "\t.%s\t" CODE_LABEL "%u-" CODE_LABEL "%u%+d",
                 is_dwarf_5() ? "uleb128" : "long", end.label, start.label,
                 end.shift - start.shift);
        return;
    }
    if (is_dwarf_5())
        put_char(&lists->bytes, (char)plain_code);
    put_code_point(lists, start);
    put_code_point(lists, end);
}

void begin_location_list(Dwarf *dwarf) {
    add_list(dwarf, DW_AT_location, &dwarf->location_lists, location_lists_name());
}

// Entries that start with a code end with a zero byte, and the others with two null addresses.
void end_location_list(Dwarf *dwarf) {
    put_repeated(&dwarf->location_lists.bytes, 0,
                 is_dwarf_5() || dwarf->is_split ? 1 : 2 * address_size());
}

// Gives the length of what follows `start` in the one byte before it, or as many as it takes.
void end_expression(DebugSection *section, size_t start) {
    enum { LONGEST_IN_A_BYTE = 127 };
    size_t length = section->bytes.length - start;
    if (length <= LONGEST_IN_A_BYTE) {
        section->bytes.bytes[start - 1] = (char)length;
        return;
    }
    Buffer number = {0};
    put_uleb128(&number, length);
    put_repeated(&section->bytes, 0, number.length - 1);
    char *at = section->bytes.bytes + start - 1;
    memmove(at + number.length, at + 1, length);
    memcpy(at, number.bytes, number.length);
    for (size_t i = section->holes.count; i-- && section->holes.items[i].offset >= start;)
        section->holes.items[i].offset += number.length - 1;
    buffer_free(&number);
}

size_t begin_location(Dwarf *dwarf, CodePoint start, CodePoint end) {
    DebugSection *lists = &dwarf->location_lists;
    put_extent(dwarf, lists, start, end, DW_LLE_start_end);
    put_repeated(&lists->bytes, 0, is_dwarf_5() ? 1 : 2);
    return lists->bytes.length;
}

void end_location(Dwarf *dwarf, size_t start) {
    Buffer *bytes = &dwarf->location_lists.bytes;
    if (is_dwarf_5())
        end_expression(&dwarf->location_lists, start);
    else
        for (int i = 0; i < 2; i++)
            bytes->bytes[start - 2 + i] = (char)((bytes->length - start) >> 8 * i);
}

void put_range_list(Dwarf *dwarf, const CodeRange *ranges, size_t count) {
    DebugSection *lists = &dwarf->range_lists;
    for (size_t i = 0; i < count; i++)
        put_extent(dwarf, lists, (CodePoint){ranges[i].start, 0}, (CodePoint){ranges[i].end, 0},
                   DW_RLE_start_end);
    put_repeated(&lists->bytes, 0, is_dwarf_5() ? 1 : 2 * address_size());
}

// ---- Printing

static void print_bytes(Buffer *out, const char *bytes, size_t size) {
    enum { BYTES_ON_A_LINE = 64 };
    for (size_t at = 0; at < size; at += BYTES_ON_A_LINE) {
        put_string(out, "\t.ascii\t");
        put_quoted(out, (Text){bytes + at, MIN(size - at, BYTES_ON_A_LINE)});
        put_char(out, '\n');
    }
}

static void print_hole(Buffer *out, const Hole *hole) {
    put_string(out, hole->expression ? hole->expression : CODE_LABEL);
    if (hole->point.label)
        put_unsigned(out, hole->point.label);
    if (hole->point.shift > 0)
        put_char(out, '+');
    if (hole->point.shift)
        put_signed(out, hole->point.shift);
}

void print_section(Dwarf *dwarf, const char *name, DebugSection *section) {
    Buffer *out = dwarf->assembly;
    const char *suffix = dwarf->is_split ? ".dwo" : "";
    put_format(out, "\t.section\t.debug_%s%s,\"%s\",@progbits\n.Ldebug_%s%s:\n", name, suffix,
               dwarf->is_split ? "e" : "", name, suffix);
    print_section_contents(dwarf, section);
}

void print_section_contents(Dwarf *dwarf, DebugSection *section) {
    Buffer *out = dwarf->assembly;
    const char *bytes = buffer_string(&section->bytes);
    size_t done = 0;
    bool continues_line = false; // the two ends of a range share one
    for (size_t i = 0; i < section->holes.count; i++) {
        const Hole *hole = &section->holes.items[i];
        print_bytes(out, bytes + done, hole->offset - done);
        if (!continues_line)
            put_string(out, hole->size == 8 ? "\t.quad\t" : hole->size ? "\t.long\t" : "");
        print_hole(out, hole);
        done = hole->offset + hole->size;
        continues_line = hole->size && i + 1 < section->holes.count && hole[1].offset == done &&
                         hole[1].size == hole->size && !continues_line;
        put_char(out, continues_line ? ',' : '\n');
    }
    print_bytes(out, bytes + done, section->bytes.length - done);
}

// ---- Entries

// One byte is kept for the abbreviation's code, which is known only when the entry ends.
EntryOffset begin_entry(Dwarf *dwarf, unsigned tag, bool has_children) {
    dwarf->entry = dwarf->info.bytes.length;
    put_char(&dwarf->info.bytes, 0);
    dwarf->shape.length = 0;
    put_uleb128(&dwarf->shape, tag);
    put_char(&dwarf->shape, has_children ? DW_CHILDREN_yes : DW_CHILDREN_no);
    return dwarf->entry;
}

void end_entry(Dwarf *dwarf) {
    add_attribute(dwarf, 0, 0);
    Text shape = {dwarf->shape.bytes, dwarf->shape.length};
    char *code = map_get(&dwarf->abbreviation_codes, shape);
    if (!code) {
        assert(dwarf->abbreviation_codes.count < INT8_MAX); // there are not so many shapes
        code = ARENA_NEW(&dwarf->arena, char);
        *code = (char)(dwarf->abbreviation_codes.count + 1);
        shape.bytes = arena_copy(&dwarf->arena, shape.bytes, shape.length);
        map_put(&dwarf->abbreviation_codes, shape, code);
        put_char(&dwarf->abbreviations.bytes, *code);
        put_text(&dwarf->abbreviations.bytes, shape);
    }
    dwarf->info.bytes.bytes[dwarf->entry] = *code;
}

void end_children(Dwarf *dwarf) {
    put_char(&dwarf->info.bytes, 0);
}

void add_attribute(Dwarf *dwarf, unsigned attribute, unsigned form) {
    put_uleb128(&dwarf->shape, attribute);
    put_uleb128(&dwarf->shape, form);
}

size_t begin_expression(Dwarf *dwarf, unsigned attribute) {
    add_attribute(dwarf, attribute, DW_FORM_exprloc);
    put_char(&dwarf->info.bytes, 0);
    return dwarf->info.bytes.length;
}

void add_flag(Dwarf *dwarf, unsigned attribute, bool is_set) {
    if (is_set)
        add_attribute(dwarf, attribute, DW_FORM_flag_present);
}

void add_number(Dwarf *dwarf, unsigned attribute, uint64_t number) {
    add_attribute(dwarf, attribute, DW_FORM_udata);
    put_uleb128(&dwarf->info.bytes, number);
}

void add_string(Dwarf *dwarf, unsigned attribute, const char *string) {
    if (!string)
        return;
    add_attribute(dwarf, attribute, DW_FORM_string);
    put_bytes(&dwarf->info.bytes, string, strlen(string) + 1);
}

void add_reference(Dwarf *dwarf, unsigned attribute, const EntryOffset *target) {
    add_attribute(dwarf, attribute, DW_FORM_ref4);
    VECTOR_PUSH(dwarf->references, (Reference){dwarf->info.bytes.length, target});
    put_little_endian(&dwarf->info.bytes, 0, OFFSET_SIZE);
}

void resolve_references(Dwarf *dwarf) {
    for (size_t i = 0; i < dwarf->references.count; i++) {
        Reference reference = dwarf->references.items[i];
        assert(*reference.target);
        store32(dwarf->info.bytes.bytes + reference.offset, *reference.target);
    }
}

void add_code_address(Dwarf *dwarf, unsigned attribute, CodeLabel label) {
    if (dwarf->is_split) {
        add_attribute(dwarf, attribute, by_version(DW_FORM_addrx, DW_FORM_GNU_addr_index));
        put_address_row(dwarf, &dwarf->info, (CodePoint){label, 0});
    } else {
        add_attribute(dwarf, attribute, DW_FORM_addr);
        put_code_address(&dwarf->info, label);
    }
}

void add_ranges(Dwarf *dwarf, const CodeRange *ranges, size_t count) {
    if (count == 1) {
        add_code_address(dwarf, DW_AT_low_pc, ranges->start);
        add_attribute(dwarf, DW_AT_high_pc, address_size() == 8 ? DW_FORM_data8 : DW_FORM_data4);
        put_code_length(dwarf, &dwarf->info, *ranges);
        return;
    }
    add_list(dwarf, DW_AT_ranges, &dwarf->range_lists, range_lists_name());
    put_range_list(dwarf, ranges, count);
}

void add_line(Dwarf *dwarf, unsigned file_attribute, unsigned line_attribute, Location location) {
    if (!location) // built in, as the structure behind va_list is
        return;
    SourceLine source = origin_line(dwarf->origins, location);
    add_number(dwarf, file_attribute, file_number(dwarf, source.file));
    add_number(dwarf, line_attribute, source.line);
}

// ---- Source files

uint32_t file_number(Dwarf *dwarf, const char *file) {
    if (file == dwarf->last_file)
        return dwarf->last_file_number;
    uint32_t **number = (uint32_t **)map_slot(&dwarf->file_numbers, text_of(file));
    if (!*number) {
        *number = ARENA_NEW(&dwarf->arena, uint32_t);
        **number = dwarf->file_numbers.count;
        put_format(dwarf->assembly, "\t.file %u ", **number);
        put_quoted(dwarf->assembly, text_of(mapped_path(&dwarf->arena, file)));
        put_char(dwarf->assembly, '\n');
    }
    dwarf->last_file = file;
    return dwarf->last_file_number = **number;
}
