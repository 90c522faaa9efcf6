#include "lib/dwarf/frames.h"

enum { ENCODING_FORMAT = 0x07, ENCODING_BASE = 0x70 };

// A number in one of the DW_EH_PE_ encodings, as it is stored.
static uint64_t read_encoded(Reader *reader, unsigned encoding, unsigned address_size) {
    unsigned format = encoding & ENCODING_FORMAT;
    bool is_signed = encoding & DW_EH_PE_signed;
    if (format == DW_EH_PE_uleb128)
        return is_signed ? (uint64_t)read_sleb(reader) : read_uleb(reader);
    unsigned size = format == DW_EH_PE_absptr ? address_size : 1U << (format - 1);
    return is_signed ? (uint64_t)read_fixed_signed(reader, size) : read_fixed(reader, size);
}

uint64_t read_frame_pointer(const Cie *cie, Reader *reader) {
    uint64_t place = cie->section_address + reader_offset(reader);
    uint64_t value = read_encoded(reader, cie->pointer_encoding, cie->sizes.address_size);
    return (cie->pointer_encoding & ENCODING_BASE) == DW_EH_PE_pcrel ? place + value : value;
}

bool read_frame_record(const FrameSection *section, uint64_t offset, FrameRecord *record) {
    *record = (FrameRecord){.offset = offset};
    Reader rest = reader_at(section->whole, offset), body = read_table(&rest, &record->offset_size);
    record->length = body.end - body.at;
    record->end = reader_offset(&rest);
    if (record->length) {
        uint64_t place = reader_offset(&body);
        uint64_t all_ones = UINT64_MAX >> (64 - 8 * record->offset_size);
        record->identifier = read_fixed(&body, record->offset_size);
        record->is_cie = record->identifier == (section->is_for_exceptions ? 0 : all_ones);
        record->cie_offset =
            section->is_for_exceptions ? place - record->identifier : record->identifier;
    }
    return !body.input->is_damaged;
}

// What follows the identifier.
static Reader fields_of(const FrameSection *section, const FrameRecord *record) {
    Reader rest = reader_at(section->whole, record->end - record->length);
    Reader fields = read_part(&rest, record->length);
    read_part(&fields, record->offset_size);
    return fields;
}

static Reader read_augmentation_data(const Cie *cie, Reader *reader) {
    return read_part(reader, cie->augmentation[0] == 'z' ? read_uleb(reader) : 0);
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
            read_encoded(&data, read_fixed(&data, 1), cie->sizes.address_size);
    }
}

Cie read_cie(const FrameSection *section, const FrameRecord *record) {
    Reader reader = fields_of(section, record);
    Cie cie = {.sizes = {.offset_size = record->offset_size, .address_size = section->address_size},
               .section_address = section->address};
    if (!record->is_cie)
        reader_fail(&reader);
    cie.sizes.version = read_fixed(&reader, 1);
    cie.augmentation = read_string(&reader);
    if (cie.sizes.version >= 4) {
        cie.sizes.address_size = read_fixed(&reader, 1);
        if (read_fixed(&reader, 1)) // the size of a segment selector
            reader_fail(&reader);
    }
    cie.code_factor = read_uleb(&reader);
    cie.data_factor = read_sleb(&reader);
    cie.return_register = cie.sizes.version == 1 ? read_fixed(&reader, 1) : read_uleb(&reader);
    cie.augmentation_data = read_augmentation_data(&cie, &reader);
    cie.instructions = reader;
    read_augmentation(&cie);
    return cie;
}

Fde read_fde(const FrameSection *section, const FrameRecord *record) {
    FrameRecord cie_record;
    frame_record_at(section, record->cie_offset, &cie_record);
    Fde fde = {.cie = read_cie(section, &cie_record)};
    const Cie *cie = &fde.cie;
    Reader reader = fields_of(section, record);
    fde.start = read_frame_pointer(cie, &reader);
    fde.size =
        read_encoded(&reader, cie->pointer_encoding & ENCODING_FORMAT, cie->sizes.address_size);
    fde.augmentation_data = read_augmentation_data(cie, &reader);
    fde.instructions = reader;
    return fde;
}
