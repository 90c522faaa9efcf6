#include "binutils/size/macho.h"

#include "binutils/common/command/print.h"

#include <inttypes.h>

typedef enum Column { COLUMN_TEXT, COLUMN_DATA, COLUMN_OBJC, COLUMN_OTHERS, COLUMN_COUNT } Column;

static Column column_of(const char *segment_name) {
    static const char *const names[] = {"__TEXT", "__DATA", "__OBJC"};
    Column column = COLUMN_TEXT;
    while (column < COLUMN_OTHERS && !string_equal(names[column], segment_name))
        column++;
    return column;
}

static void put_size(Buffer *out, uint64_t size, int radix, char after) {
    put_format(out, radix == 8 ? "0%" PRIo64 : radix == 16 ? "0x%" PRIx64 : "%" PRIu64, size);
    put_char(out, after);
}

// A program is measured in whole segments, so "others" has the 4 GiB of __PAGEZERO, which is there
// to catch null pointers.
void print_macho_summary(const Input *input, int radix, bool has_heading, bool is_named) {
    const MachO *macho = input->macho;
    Buffer *out = standard_output();
    uint64_t sums[COLUMN_COUNT] = {0}, total = 0;
    for (size_t i = 0; macho->is_object && i < macho->sections.count; i++)
        sums[column_of(macho->sections.items[i].segment_name)] += macho->sections.items[i].size;
    for (size_t i = 0; !macho->is_object && i < macho->segments.count; i++)
        sums[column_of(macho->segments.items[i].name)] += macho->segments.items[i].size;
    if (has_heading)
        put_string(out, "__TEXT\t__DATA\t__OBJC\tothers\tdec\thex\n");
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        put_size(out, sums[column], radix, '\t');
        total += sums[column];
    }
    put_format(out, "%" PRIu64 "\t%" PRIx64 "\t", total, total);
    put_name(out, is_named ? input->name : "");
    put_char(out, '\n');
}

static void print_sections(const MachO *macho, const MachOSegment *segment, int radix) {
    Buffer *out = standard_output();
    uint64_t total = 0;
    for (size_t i = 0; i < segment->section_count; i++) {
        const MachOSection *section = &macho->sections.items[segment->first_section + i];
        put_string(out, "\tSection ");
        if (macho->is_object) {
            put_char(out, '(');
            put_name(out, section->segment_name);
            put_string(out, ", ");
        }
        put_name(out, section->name);
        put_string(out, macho->is_object ? "): " : ": ");
        put_size(out, section->size, radix, '\n');
        total += section->size;
    }
    put_string(out, "\ttotal ");
    put_size(out, total, radix, '\n');
}

void print_macho_segments(const Input *input, int radix, bool is_named) {
    const MachO *macho = input->macho;
    Buffer *out = standard_output();
    uint64_t total = 0;
    if (is_named) {
        put_name(out, input->name);
        put_string(out, ":\n");
    }
    for (size_t i = 0; i < macho->segments.count; i++) {
        const MachOSegment *segment = &macho->segments.items[i];
        put_string(out, "Segment ");
        put_name(out, segment->name);
        put_string(out, ": ");
        put_size(out, segment->size, radix, '\n');
        if (segment->section_count)
            print_sections(macho, segment, radix);
        total += segment->size;
    }
    put_string(out, "total ");
    put_size(out, total, radix, '\n');
}
