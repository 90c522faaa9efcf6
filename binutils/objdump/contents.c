// The report -s: the bytes of each part.
#include "binutils/common/command/hex_dump.h"
#include "binutils/objdump/reports.h"

#include <inttypes.h>

enum { LEAST_ADDRESS_DIGITS = 4 };

static void print_part_contents(const Image *image, const Part *part, uint64_t start,
                                uint64_t stop) {
    Buffer *out = image->out;
    put_string(out, "Contents of section ");
    put_name_with_carets(out, text_of(part->name));
    put_char(out, ':');
    if (image->settings->file_offsets)
        put_format(out, "  (Starting at file offset: 0x%" PRIx64 ")", part->file_offset + start);
    put_char(out, '\n');
    if (!(part->flags & PART_CONTENTS)) {
        put_format(out, "<skipping contents of bss section at [%04" PRIx64 ", %04" PRIx64 ")>\n",
                   part->address + start, part->address + stop);
        return;
    }
    Contents contents;
    if (!part_load(&contents, image, part))
        return;
    char last[NUMBER_ROOM];
    int digits = write_hex(last, part->address + stop - 1, LEAST_ADDRESS_DIGITS) - last;
    digits = image->macho ? LEAST_ADDRESS_DIGITS : digits;
    for (uint64_t offset = start; offset < stop; offset += HEX_DUMP_LINE) {
        Text line = {contents.text.bytes + offset, MIN(stop - offset, HEX_DUMP_LINE)};
        put_char(out, ' ');
        put_hex(out, part->address + offset, digits);
        put_char(out, ' ');
        put_hex_words(out, line, offset);
        put_char(out, ' ');
        put_printable(out, line);
        put_repeated(out, ' ', image->macho ? 0 : HEX_DUMP_LINE - line.length);
        put_char(out, '\n');
    }
    contents_free(&contents);
}

void print_contents(const Image *image) {
    for (size_t i = 0; i < image->parts.count; i++) {
        const Part *part = &image->parts.items[i];
        uint64_t start, stop;
        if (image_wants(image, part) && (part->flags & PART_CONTENTS || image->macho) &&
            image_wanted_range(image, part, &start, &stop))
            print_part_contents(image, part, start, stop);
    }
}
