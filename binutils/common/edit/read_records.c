// Reading Intel hex and S-records, which write_records.c describes. Each run of data with no gap in
// it becomes a section, and they are named .sec1, .sec2 and so on.
#include "binutils/common/edit/passes.h"
#include "binutils/common/edit/raw.h"

#include <ctype.h>

enum { MOST_BYTES = UINT8_MAX + 5, SHORTEST_LINE = 10 };

typedef struct Record {
    uint8_t bytes[MOST_BYTES];
    size_t count;
    uint8_t sum;
} Record;

typedef struct Reader {
    Image *image;
    Buffer run;
    uint64_t run_address;
    uint64_t segment, upper; // Intel hex: what is added to addresses
    bool has_ended;
} Reader;

static Text without_front(Text text, size_t length) {
    return (Text){text.bytes + length, text.length - length};
}

static Text trimmed(Text text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t mark_length = strlen(byte_order_mark);
    if (text.length >= mark_length && memcmp(text.bytes, byte_order_mark, mark_length) == 0)
        text = without_front(text, mark_length);
    while (text.length && isspace((unsigned char)text.bytes[0]))
        text = without_front(text, 1);
    while (text.length && isspace((unsigned char)text.bytes[text.length - 1]))
        text.length--;
    return text;
}

RawFormat recognise_records(Text file) {
    if (file.length >= SELFMAG && memcmp(file.bytes, ELFMAG, SELFMAG) == 0)
        return RAW_NONE;
    file = trimmed(file);
    for (size_t i = 1; i < SHORTEST_LINE; i++)
        if (i >= file.length || !isxdigit((unsigned char)file.bytes[i]))
            return RAW_NONE;
    return file.bytes[0] == ':' ? RAW_INTEL_HEX : file.bytes[0] == 'S' ? RAW_S_RECORDS : RAW_NONE;
}

// The low four bits of a digit are its value. Those of a letter, which has bit 6 set, are 9 less.
static int hex_value(unsigned char digit) {
    return (digit & 0xf) + 9 * (digit >> 6);
}

static bool decode(Record *record, Text digits) {
    *record = (Record){.count = digits.length / 2};
    if (digits.length % 2 || record->count > MOST_BYTES)
        return false;
    for (size_t i = 0; i < record->count; i++) {
        unsigned char high = digits.bytes[2 * i], low = digits.bytes[2 * i + 1];
        if (!isxdigit(high) || !isxdigit(low))
            return false;
        record->bytes[i] = hex_value(high) << 4 | hex_value(low);
        record->sum += record->bytes[i];
    }
    return true;
}

static uint64_t number_at(const uint8_t *bytes, size_t size) {
    return object_load(&(Object){.is_big_endian = true}, bytes, size);
}

static void finish_run(Reader *reader) {
    Image *image = reader->image;
    if (!reader->run.length)
        return;
    char number[NUMBER_ROOM + 1];
    *write_unsigned(number, image->sections.count) = '\0';
    ImageSection *section = add_section(image, image_join(image, ".sec", number), SHT_PROGBITS,
                                        image_keep(image, &reader->run));
    section->header.sh_flags = SHF_ALLOC | SHF_WRITE;
    section->header.sh_addr = section->load_address = reader->run_address;
}

static void add_data(Reader *reader, uint64_t address, const uint8_t *bytes, size_t count) {
    if (address != reader->run_address + reader->run.length)
        finish_run(reader);
    if (!reader->run.length)
        reader->run_address = address;
    put_bytes(&reader->run, bytes, count);
}

// These two return NULL, or what is wrong with the line.
static const char *read_intel_hex(Reader *reader, Text line) {
    static const uint8_t sizes[] = {
        [HEX_SEGMENT] = 2, [HEX_SEGMENT_START] = 4, [HEX_UPPER_HALF] = 2, [HEX_START] = 4};
    Record record;
    if (line.bytes[0] != ':' || !decode(&record, without_front(line, 1)))
        return "is not a record of Intel hex";
    unsigned count = record.bytes[0], kind = record.bytes[3];
    const uint8_t *data = record.bytes + 4;
    if (kind > HEX_START)
        return "is of an unknown kind";
    if (record.count != count + 5 || (kind != HEX_DATA && count != sizes[kind]))
        return "has the wrong length";
    if (record.sum)
        return "has the wrong checksum";
    uint64_t value = number_at(data, sizes[kind]), *entry = &reader->image->header.e_entry;
    switch (kind) {
    case HEX_END: reader->has_ended = true; break;
    case HEX_SEGMENT: reader->segment = value << 4; break;
    case HEX_UPPER_HALF: reader->upper = value << 16; break;
    case HEX_SEGMENT_START: *entry = (value >> 16 << 4) + (uint16_t)value; break;
    case HEX_START: *entry = value; break;
    default:
        add_data(reader, reader->upper + reader->segment + number_at(record.bytes + 1, 2), data,
                 count);
    }
    return NULL;
}

// S0 is a title, and S5 and S6 count the records.
static const char *read_s_record(Reader *reader, Text line) {
    Record record;
    if (line.length < 2 || line.bytes[0] != 'S' || !isdigit((unsigned char)line.bytes[1]) ||
        !decode(&record, without_front(line, 2)))
        return "is not an S-record";
    unsigned type = line.bytes[1] - '0', size = s_record_address_size(type);
    if (!size)
        return "is of an unknown kind";
    if (record.count != record.bytes[0] + 1U || record.count < size + 2)
        return "has the wrong length";
    if (record.sum != UINT8_MAX)
        return "has the wrong checksum";
    uint64_t address = number_at(record.bytes + 1, size);
    if (type >= 1 && type <= 3)
        add_data(reader, address, record.bytes + 1 + size, record.count - size - 2);
    reader->has_ended = type >= 7;
    if (reader->has_ended)
        reader->image->header.e_entry = address;
    return NULL;
}

void add_records_input(Image *image, Text contents) {
    Reader reader = {.image = image};
    bool is_hex = image->plan->raw_input == RAW_INTEL_HEX;
    const char *problem = NULL;
    size_t number = 0;
    while (contents.length && !problem && !reader.has_ended) {
        const char *end = memchr(contents.bytes, '\n', contents.length);
        size_t length = end ? (size_t)(end + 1 - contents.bytes) : contents.length;
        Text line = trimmed((Text){contents.bytes, length});
        contents = without_front(contents, length);
        number++;
        if (line.length)
            problem = is_hex ? read_intel_hex(&reader, line) : read_s_record(&reader, line);
    }
    finish_run(&reader);
    if (problem)
        image_error(image, "line %zu %s", number, problem);
    else if (is_hex && !reader.has_ended)
        report_warning("%s has no end record, so it may have been cut short", image->object->name);
    else if (trimmed(contents).length)
        report_warning("%s: what follows the end record on line %zu is ignored",
                       image->object->name, number);
}
