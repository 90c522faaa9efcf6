// The report of .eh_frame and .debug_frame: the records. frame_rules.c runs their instructions.
#include "binutils/common/dwarf/frames.h"

#include "binutils/common/dwarf/sections.h"

typedef struct Record {
    Reader body;
    uint64_t offset, length;
    uint64_t identifier; // marks a CIE, or leads to one
    unsigned offset_size;
    bool is_cie;
    uint64_t cie_offset;
} Record;

typedef struct Frames {
    Reader whole;
    const Section *section;
    bool is_for_exceptions; // .eh_frame differs from .debug_frame in details
    bool as_table;
    unsigned address_size;
} Frames;

// A length of 0 ends a program's list, and has nothing after it.
static Record read_record(const Frames *frames, Reader *reader) {
    Record record = {.offset = reader_offset(reader)};
    record.body = read_table(reader, &record.offset_size);
    record.length = record.body.end - record.body.at;
    if (!record.length)
        return record;
    uint64_t place = reader_offset(&record.body);
    record.identifier = read_fixed(&record.body, record.offset_size);
    uint64_t all_ones = UINT64_MAX >> (64 - 8 * record.offset_size);
    record.is_cie = record.identifier == (frames->is_for_exceptions ? 0 : all_ones);
    record.cie_offset = frames->is_for_exceptions ? place - record.identifier : record.identifier;
    return record;
}

// Each letter of the augmentation string says what comes next in its data.
static void read_augmentation(Cie *cie) {
    Reader data = cie->augmentation_data;
    for (const char *letter = cie->augmentation + 1; has_more(&data) && *letter; letter++) {
        if (*letter == 'R')
            cie->pointer_encoding = read_fixed(&data, 1);
        else if (*letter == 'L')
            read_fixed(&data, 1);
        else if (*letter == 'P')
            read_encoded(&data, read_fixed(&data, 1), cie->unit.address_size);
    }
}

static Cie read_cie(const Frames *frames, Record record) {
    Reader *reader = &record.body;
    Cie cie = {.unit = {.offset_size = record.offset_size, .address_size = frames->address_size},
               .section_address = frames->section->header.sh_addr};
    if (!record.is_cie)
        reader_fail(reader);
    cie.unit.version = read_fixed(reader, 1);
    cie.augmentation = read_string(reader);
    if (cie.unit.version >= 4) {
        cie.unit.address_size = read_fixed(reader, 1);
        if (read_fixed(reader, 1)) // the size of a segment selector
            reader_fail(reader);
    }
    cie.code_factor = read_uleb(reader);
    cie.data_factor = read_sleb(reader);
    cie.return_register = cie.unit.version == 1 ? read_fixed(reader, 1) : read_uleb(reader);
    cie.augmentation_data = read_part(reader, cie.augmentation[0] == 'z' ? read_uleb(reader) : 0);
    cie.instructions = *reader;
    read_augmentation(&cie);
    return cie;
}

static void put_record_start(const Frames *frames, const Record *record) {
    Buffer *out = frames->whole.file->out;
    put_char(out, '\n');
    put_dwarf_address(out, record->offset, 4);
    put_dwarf_address(out, record->length, frames->address_size);
    put_dwarf_address(out, record->identifier, record->offset_size);
}

static void put_augmentation_data(Reader data) {
    put_string(data.file->out, "  Augmentation data:    ");
    while (has_more(&data))
        put_format(data.file->out, " %02x", (unsigned)read_fixed(&data, 1));
}

static void put_cie_summary(Buffer *out, const Cie *cie) {
    put_string(out, "CIE \"");
    put_name(out, cie->augmentation);
    put_format(out, "\" cf=%d df=%d ra=%d", (int)cie->code_factor, (int)cie->data_factor,
               (int)cie->return_register);
}

static void put_cie_fields(Buffer *out, const Cie *cie) {
    put_format(out, "CIE\n  Version:               %u\n", cie->unit.version);
    put_string(out, "  Augmentation:          \"");
    put_name(out, cie->augmentation);
    put_string(out, "\"\n");
    if (cie->unit.version >= 4)
        put_format(out, "  Pointer Size:          %u\n  Segment Size:          0\n",
                   cie->unit.address_size);
    put_format(out, "  Code alignment factor: %d\n", (int)cie->code_factor);
    put_format(out, "  Data alignment factor: %d\n", (int)cie->data_factor);
    put_format(out, "  Return address column: %d\n", (int)cie->return_register);
    if (has_more(&cie->augmentation_data))
        put_augmentation_data(cie->augmentation_data);
}

static void print_cie(const Frames *frames, const Record *record) {
    Buffer *out = frames->whole.file->out;
    Cie cie = read_cie(frames, *record);
    put_record_start(frames, record);
    if (frames->as_table)
        put_cie_summary(out, &cie);
    else
        put_cie_fields(out, &cie);
    put_char(out, '\n');
    print_frame_instructions(&cie, NULL, cie.instructions, 0);
}

static void print_fde(const Frames *frames, Record *record) {
    Buffer *out = frames->whole.file->out;
    Reader at_cie = reader_at(frames->whole, record->cie_offset), *reader = &record->body;
    Cie cie = read_cie(frames, read_record(frames, &at_cie));
    uint64_t start = read_frame_pointer(&cie, reader);
    uint64_t size = read_frame_length(&cie, reader);
    Reader data = read_part(reader, cie.augmentation[0] == 'z' ? read_uleb(reader) : 0);
    if (reader->file->is_damaged)
        return;
    put_record_start(frames, record);
    put_format(out, "FDE cie=%08" PRIx64 " pc=", record->cie_offset);
    put_dwarf_digits(out, start, cie.unit.address_size);
    put_string(out, "..");
    put_dwarf_digits(out, start + size, cie.unit.address_size);
    put_char(out, '\n');
    if (!frames->as_table && has_more(&data)) {
        put_augmentation_data(data);
        put_char(out, '\n');
    }
    print_frame_instructions(&cie, &cie.instructions, *reader, start);
}

void print_frames(Reader reader, const Section *section) {
    DwarfFile *file = reader.file;
    Frames frames = {.whole = reader,
                     .section = section,
                     .is_for_exceptions = string_equal(section->name, ".eh_frame"),
                     .as_table = file->request->reports & DWARF_FRAME_TABLES,
                     .address_size = object_word_size(file->object)};
    put_section_heading(file, section);
    while (has_more(&reader)) {
        Record record = read_record(&frames, &reader);
        if (file->is_damaged)
            break;
        if (!record.length) {
            put_format(file->out, "\n%08" PRIx64 " ZERO terminator\n\n", record.offset);
            while (has_more(&reader) && !*reader.at)
                reader.at++;
        } else if (record.is_cie) {
            print_cie(&frames, &record);
        } else {
            print_fde(&frames, &record);
        }
    }
    put_char(file->out, '\n');
}
