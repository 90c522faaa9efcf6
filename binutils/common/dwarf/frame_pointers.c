// Addresses in call frame information. One byte of the CIE says how they are stored: its low bits
// give their size, and its high bits what they are measured from.
#include "binutils/common/dwarf/frames.h"

enum { ENCODING_FORMAT = 0x07, ENCODING_BASE = 0x70 };

uint64_t read_encoded(Reader *reader, unsigned encoding, unsigned address_size) {
    unsigned format = encoding & ENCODING_FORMAT;
    bool is_signed = encoding & DW_EH_PE_signed;
    if (format == DW_EH_PE_uleb128)
        return is_signed ? (uint64_t)read_sleb(reader) : read_uleb(reader);
    unsigned size = format == DW_EH_PE_absptr ? address_size : 1U << (format - 1);
    return is_signed ? (uint64_t)read_fixed_signed(reader, size) : read_fixed(reader, size);
}

uint64_t read_frame_pointer(const Cie *cie, Reader *reader) {
    uint64_t place = cie->section_address + reader_offset(reader);
    uint64_t value = read_encoded(reader, cie->pointer_encoding, cie->unit.address_size);
    return (cie->pointer_encoding & ENCODING_BASE) == DW_EH_PE_pcrel ? place + value : value;
}

uint64_t read_frame_length(const Cie *cie, Reader *reader) {
    return read_encoded(reader, cie->pointer_encoding & ENCODING_FORMAT, cie->unit.address_size);
}
