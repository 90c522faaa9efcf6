// Memory as lines of text, for programmers of ROMs and for simulators. The three bytes 01 02 03 at
// address 0x1000 are written so, with spaces added here between the fields:
//
//     Intel hex    : 03 1000 00 010203 E7     count, address, kind, data, checksum
//     S-records    S1 06 1000 010203 E3       kind, count, address, data, checksum
//     Verilog      @00001000                  an address, and on the next lines the data
//                  01 02 03
#include "binutils/common/edit/passes.h"
#include "binutils/common/edit/raw.h"

#include <inttypes.h>

enum { BYTES_PER_LINE = 16, LONGEST_HEADER = 40, SEGMENTED_MEMORY = 1 << 20, BANK = 1 << 16 };

typedef struct Writer {
    Image *image;
    Buffer out;
    uint8_t sum;             // of the current line
    uint64_t segment, upper; // Intel hex: what is added to addresses
} Writer;

static char *write_byte(char *at, uint8_t byte) {
    static const char digits[] = "0123456789ABCDEF";
    at[0] = digits[byte >> 4];
    at[1] = digits[byte & 0xf];
    return at + 2;
}

static void put_field(Writer *writer, uint64_t value, size_t size) {
    char *at = buffer_reserve(&writer->out, 2 * size);
    while (size--) {
        at = write_byte(at, value >> 8 * size);
        writer->sum += (uint8_t)(value >> 8 * size);
    }
    buffer_commit(&writer->out, at);
}

static uint8_t byte_at(Span span, size_t offset) {
    return span.text.bytes ? span.text.bytes[offset] : span.filler;
}

static void put_data(Writer *writer, Span span, size_t offset, size_t count) {
    char *at = buffer_reserve(&writer->out, 2 * count);
    uint8_t sum = writer->sum;
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = byte_at(span, offset + i);
        at = write_byte(at, byte);
        sum += byte;
    }
    writer->sum = sum;
    buffer_commit(&writer->out, at);
}

static void end_line(Writer *writer) {
    put_string(&writer->out, "\r\n");
    writer->sum = 0;
}

// The top 2 GiB of a 64-bit machine, where kernels live, count as the top of a 32-bit one.
static bool narrow_address(Writer *writer, uint64_t *address, uint64_t size) {
    if (fits_int32(*address))
        *address = (uint32_t)*address;
    return range_fits(*address, size, (uint64_t)UINT32_MAX + 1) ||
           image_error(writer->image, "the format %s has no room for the address %#" PRIx64,
                       raw_format_names[writer->image->plan->raw_output],
                       *address + MAX(size, 1) - 1);
}

// ---- Intel hex

static void begin_hex(Writer *writer, size_t count, uint64_t address, unsigned kind) {
    put_char(&writer->out, ':');
    put_field(writer, count, 1);
    put_field(writer, address, 2);
    put_field(writer, kind, 1);
}

static void end_hex(Writer *writer) {
    put_field(writer, -writer->sum, 1);
    end_line(writer);
}

static void put_hex_command(Writer *writer, unsigned kind, uint64_t value, size_t size) {
    begin_hex(writer, size, 0, kind);
    put_field(writer, value, size);
    end_hex(writer);
}

// The first megabyte is reached by segments, which the oldest programmers understand.
static void choose_bank(Writer *writer, uint64_t address) {
    uint64_t bank = address - address % BANK;
    uint64_t segment = address < SEGMENTED_MEMORY ? bank : 0, upper = bank - segment;
    if (segment != writer->segment)
        put_hex_command(writer, HEX_SEGMENT, segment >> 4, 2);
    if (upper != writer->upper)
        put_hex_command(writer, HEX_UPPER_HALF, upper >> 16, 2);
    writer->segment = segment;
    writer->upper = upper;
}

static void write_intel_hex(Writer *writer, const Stretches *stretches, uint64_t entry) {
    for (size_t i = 0; i < stretches->count; i++) {
        const Stretch *stretch = &stretches->items[i];
        for (size_t done = 0, count; done < stretch->span.text.length; done += count) {
            uint64_t address = stretch->address + done;
            count = MIN(stretch->span.text.length - done, BYTES_PER_LINE);
            count = MIN(count, BANK - address % BANK);
            choose_bank(writer, address);
            begin_hex(writer, count, address, HEX_DATA);
            put_data(writer, stretch->span, done, count);
            end_hex(writer);
        }
    }
    if (entry >= SEGMENTED_MEMORY)
        put_hex_command(writer, HEX_START, entry, 4);
    else if (entry)
        put_hex_command(writer, HEX_SEGMENT_START, entry / BANK << 28 | entry % BANK, 4);
    put_hex_command(writer, HEX_END, 0, 0);
}

// ---- S-records

static void put_s_record(Writer *writer, unsigned type, uint64_t address, Span span, size_t offset,
                         size_t count) {
    put_bytes(&writer->out, (char[]){'S', (char)('0' + type)}, 2);
    put_field(writer, s_record_address_size(type) + count + 1, 1);
    put_field(writer, address, s_record_address_size(type));
    put_data(writer, span, offset, count);
    put_field(writer, ~writer->sum, 1);
    end_line(writer);
}

// Data is in S1, S2 or S3 records, by the size of the highest address, and S9, S8 or S7 ends it.
static void write_s_records(Writer *writer, const Stretches *stretches, uint64_t entry,
                            Text title) {
    const Plan *plan = writer->image->plan;
    const Stretch *last = stretches->count ? &VECTOR_LAST(*stretches) : NULL;
    uint64_t highest = last ? last->address + last->span.text.length - 1 : 0;
    unsigned type = plan->forces_s3 || highest >> 24 ? 3 : highest >> 16 ? 2 : 1;
    size_t most = plan->record_length ? plan->record_length : BYTES_PER_LINE;
    most = MIN(most, UINT8_MAX - s_record_address_size(type) - 1);
    put_s_record(writer, 0, 0, (Span){.text = title}, 0, MIN(title.length, LONGEST_HEADER));
    for (size_t i = 0; i < stretches->count; i++) {
        const Stretch *stretch = &stretches->items[i];
        size_t size = stretch->span.text.length;
        for (size_t done = 0; done < size; done += most)
            put_s_record(writer, type, stretch->address + done, stretch->span, done,
                         MIN(size - done, most));
    }
    put_s_record(writer, 10 - type, entry, (Span){0}, 0, 0);
}

// ---- Verilog, as $readmemh takes it: addresses count words, and each word is one number

static void write_verilog_stretch(Writer *writer, const Stretch *stretch) {
    size_t width = MAX(writer->image->plan->word_width, 1), size = stretch->span.text.length;
    // Raw input has no byte order, so its bytes stay as they come.
    bool keeps_order = writer->image->plan->raw_input || writer->image->object->is_big_endian;
    uint64_t address = stretch->address / width;
    if (stretch->address % width)
        image_error(writer->image, "the address %#" PRIx64 " is not that of a %zu-byte word",
                    stretch->address, width);
    put_char(&writer->out, '@');
    put_field(writer, address, address >> 32 ? 8 : 4);
    for (size_t done = 0; done < size; done += width) {
        size_t count = MIN(size - done, width);
        if (done % BYTES_PER_LINE)
            put_char(&writer->out, ' ');
        else
            end_line(writer);
        for (size_t i = 0; i < count; i++)
            put_data(writer, stretch->span, done + (keeps_order ? i : count - 1 - i), 1);
    }
    end_line(writer);
}

void encode_records(Image *image) {
    const Plan *plan = image->plan;
    Writer writer = {.image = image};
    Stretches all = loaded_stretches(image), wanted = {0};
    uint64_t entry = entry_point(image);
    bool is_verilog = plan->raw_output == RAW_VERILOG;
    bool fits = is_verilog || narrow_address(&writer, &entry, 0);
    for (size_t i = 0; i < all.count && fits; i++) {
        Stretch stretch = all.items[i];
        bool is_padding = i + 1 == all.count;
        if (!stretch.span.text.length || (stretch.is_gap && !plan->fills_gaps && !is_padding))
            continue;
        fits = is_verilog || narrow_address(&writer, &stretch.address, stretch.span.text.length);
        VECTOR_PUSH(wanted, stretch);
    }
    if (fits && plan->raw_output == RAW_INTEL_HEX)
        write_intel_hex(&writer, &wanted, entry);
    else if (fits && plan->raw_output == RAW_S_RECORDS)
        write_s_records(&writer, &wanted, entry, text_of(image->output_path));
    for (size_t i = 0; i < wanted.count && is_verilog; i++)
        write_verilog_stretch(&writer, &wanted.items[i]);
    VECTOR_PUSH(image->spans, (Span){.text = image_keep(image, &writer.out)});
    VECTOR_FREE(all);
    VECTOR_FREE(wanted);
}
