// The report of .eh_frame and .debug_frame: the records. frame_rules.c runs their instructions.
#include "binutils/common/dwarf/frames.h"

#include "binutils/common/dwarf/sections.h"

static bool wants_tables(const FrameSection *frames) {
    return file_of(&frames->whole)->request->reports & DWARF_FRAME_TABLES;
}

static void put_record_start(const FrameSection *frames, const FrameRecord *record) {
    Buffer *out = file_of(&frames->whole)->out;
    put_char(out, '\n');
    put_dwarf_address(out, record->offset, 4);
    put_dwarf_address(out, record->length, frames->address_size);
    put_dwarf_address(out, record->identifier, record->offset_size);
}

static void put_augmentation_data(Reader data) {
    put_string(file_of(&data)->out, "  Augmentation data:    ");
    while (has_more(&data))
        put_format(file_of(&data)->out, " %02x", (unsigned)read_fixed(&data, 1));
}

static void put_cie_summary(Buffer *out, const Cie *cie) {
    put_string(out, "CIE \"");
    put_name(out, cie->augmentation);
    put_format(out, "\" cf=%d df=%d ra=%d", (int)cie->code_factor, (int)cie->data_factor,
               (int)cie->return_register);
}

static void put_cie_fields(Buffer *out, const Cie *cie) {
    put_format(out, "CIE\n  Version:               %u\n", cie->sizes.version);
    put_string(out, "  Augmentation:          \"");
    put_name(out, cie->augmentation);
    put_string(out, "\"\n");
    if (cie->sizes.version >= 4)
        put_format(out, "  Pointer Size:          %u\n  Segment Size:          0\n",
                   cie->sizes.address_size);
    put_format(out, "  Code alignment factor: %d\n", (int)cie->code_factor);
    put_format(out, "  Data alignment factor: %d\n", (int)cie->data_factor);
    put_format(out, "  Return address column: %d\n", (int)cie->return_register);
    if (has_more(&cie->augmentation_data))
        put_augmentation_data(cie->augmentation_data);
}

static void print_cie(const FrameSection *frames, const FrameRecord *record) {
    Buffer *out = file_of(&frames->whole)->out;
    Cie cie = read_cie(frames, record);
    put_record_start(frames, record);
    if (wants_tables(frames))
        put_cie_summary(out, &cie);
    else
        put_cie_fields(out, &cie);
    put_char(out, '\n');
    print_frame_instructions(&cie, NULL, cie.instructions, 0);
}

static void print_fde(const FrameSection *frames, const FrameRecord *record) {
    Buffer *out = file_of(&frames->whole)->out;
    Fde fde = read_fde(frames, record);
    if (frames->whole.input->is_damaged)
        return;
    put_record_start(frames, record);
    put_format(out, "FDE cie=%08" PRIx64 " pc=", record->cie_offset);
    put_dwarf_digits(out, fde.start, fde.cie.sizes.address_size);
    put_string(out, "..");
    put_dwarf_digits(out, fde.start + fde.size, fde.cie.sizes.address_size);
    put_char(out, '\n');
    if (!wants_tables(frames) && has_more(&fde.augmentation_data)) {
        put_augmentation_data(fde.augmentation_data);
        put_char(out, '\n');
    }
    print_frame_instructions(&fde.cie, &fde.cie.instructions, fde.instructions, fde.start);
}

void print_frames(Reader reader, const Section *section) {
    DwarfFile *file = file_of(&reader);
    FrameSection frames = {.whole = reader,
                           .address = section->header.sh_addr,
                           .address_size = object_word_size(file->object),
                           .is_for_exceptions = string_equal(section->name, ".eh_frame")};
    put_section_heading(file, section);
    FrameRecord record;
    while (has_more(&reader) && frame_record_at(&frames, reader_offset(&reader), &record)) {
        reader = reader_at(reader, record.end);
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
