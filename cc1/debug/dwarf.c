#include "cc1/debug/dwarf.h"

#include "lib/base/quote.h"

CodeLabel place_label(Dwarf *dwarf) {
    if (dwarf->last_label && dwarf->last_label_end == dwarf->assembly->length)
        return dwarf->last_label;
    put_string(dwarf->assembly, ".Ldebug");
    put_unsigned(dwarf->assembly, ++dwarf->last_label);
    put_string(dwarf->assembly, ":\n");
    dwarf->last_label_end = dwarf->assembly->length;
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
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    put_format_list(&text, format, arguments);
    va_end(arguments);
    const char *expression = arena_copy(&dwarf->arena, text.bytes, text.length);
    VECTOR_PUSH(section->holes, (Hole){section->bytes.length, size, .expression = expression});
    put_repeated(&section->bytes, 0, size);
    buffer_free(&text);
}

static void put_code_point(DebugSection *section, CodePoint point) {
    VECTOR_PUSH(section->holes, (Hole){section->bytes.length, address_size(), .point = point});
    put_repeated(&section->bytes, 0, address_size());
}

void put_code_address(DebugSection *section, CodeLabel label) {
    put_code_point(section, (CodePoint){label, 0});
}

void put_code_length(Dwarf *dwarf, DebugSection *section, CodeRange range) {
    put_hole(dwarf, section, address_size(), ".Ldebug%u-.Ldebug%u", range.end, range.start);
}

// Both kinds of list end with a zero byte in version 5, and with two null addresses before that.
void end_list(DebugSection *lists) {
    put_repeated(&lists->bytes, 0, is_dwarf_5() ? 1 : 2 * address_size());
}

void begin_location_list(Dwarf *dwarf) {
    add_attribute(dwarf, DW_AT_location, DW_FORM_sec_offset);
    put_hole(dwarf, &dwarf->info, OFFSET_SIZE, ".Ldebug_%s+%zu", location_lists_name(),
             dwarf->location_lists.bytes.length);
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
    if (is_dwarf_5())
        put_char(&lists->bytes, DW_LLE_start_end);
    put_code_point(lists, start);
    put_code_point(lists, end);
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

size_t put_range_list(Dwarf *dwarf, const CodeRange *ranges, size_t count) {
    DebugSection *lists = &dwarf->range_lists;
    size_t offset = lists->bytes.length;
    for (size_t i = 0; i < count; i++) {
        if (is_dwarf_5())
            put_char(&lists->bytes, DW_RLE_start_end);
        put_code_address(lists, ranges[i].start);
        put_code_address(lists, ranges[i].end);
    }
    end_list(lists);
    return offset;
}

static void print_bytes(Buffer *out, const char *bytes, size_t size) {
    enum { BYTES_ON_A_LINE = 64 };
    for (size_t at = 0; at < size; at += BYTES_ON_A_LINE) {
        put_string(out, "\t.ascii\t");
        put_quoted(out, (Text){bytes + at, MIN(size - at, BYTES_ON_A_LINE)});
        put_char(out, '\n');
    }
}

static void print_code_point(Buffer *out, CodePoint point) {
    put_string(out, ".Ldebug");
    put_unsigned(out, point.label);
    if (point.shift > 0)
        put_char(out, '+');
    if (point.shift)
        put_signed(out, point.shift);
}

void print_section(Dwarf *dwarf, const char *name, DebugSection *section) {
    Buffer *out = dwarf->assembly;
    const char *bytes = buffer_string(&section->bytes);
    put_format(out, "\t.section\t.debug_%s,\"\",@progbits\n.Ldebug_%s:\n", name, name);
    size_t done = 0;
    for (size_t i = 0; i < section->holes.count; i++) {
        const Hole *hole = &section->holes.items[i];
        print_bytes(out, bytes + done, hole->offset - done);
        put_string(out, hole->size == 8 ? "\t.quad\t" : "\t.long\t");
        if (hole->expression)
            put_string(out, hole->expression);
        else
            print_code_point(out, hole->point);
        put_char(out, '\n');
        done = hole->offset + hole->size;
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

void add_ranges(Dwarf *dwarf, const CodeRange *ranges, size_t count) {
    if (count == 1) {
        add_attribute(dwarf, DW_AT_low_pc, DW_FORM_addr);
        put_code_address(&dwarf->info, ranges->start);
        add_attribute(dwarf, DW_AT_high_pc, DW_FORM_data8);
        put_code_length(dwarf, &dwarf->info, *ranges);
        return;
    }
    add_attribute(dwarf, DW_AT_ranges, DW_FORM_sec_offset);
    put_hole(dwarf, &dwarf->info, OFFSET_SIZE, ".Ldebug_%s+%zu", range_lists_name(),
             put_range_list(dwarf, ranges, count));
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
