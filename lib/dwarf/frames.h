// To show a backtrace or throw an exception, something must step out of a function from any address
// in it: find where the return address is, and where the caller's registers were saved. Call frame
// information says how. It is in .eh_frame, which is loaded with the program, or in .debug_frame.
//
// Either section is a list of records. A frame description entry (FDE) covers one function. What
// many functions share is kept once, in a common information entry (CIE), to which FDEs point:
//
//     offset  length  identifier
//     0x00    0x14    0            a CIE: version 1, augmentation "zR", factors 1 and -8,
//                                  return address in column 16, pointer encoding 0x1b, instructions
//     0x18    0x1c    0x1c         an FDE, whose CIE is 0x1c bytes before this field: the address
//                                  of its code, the code's length, instructions
//     0x38    0                    the end
//
// The augmentation string lists extra fields of the CIE, a letter each. 'R' is the pointer
// encoding, a byte that says how the FDEs store addresses. Its low bits give their size and its
// high bits what they are measured from: 0x1b is 4 bytes, signed, from the field itself.
//
// The instructions build a table of rules, with a row for each address at which one changes. This
// file finds the records and reads their fields, and leaves the instructions to its caller.
#pragma once

#include "lib/dwarf/forms.h"

typedef struct FrameSection {
    Reader whole;
    uint64_t address;
    unsigned address_size;
    bool is_for_exceptions; // .eh_frame differs from .debug_frame in how a CIE is marked and found
} FrameSection;

typedef struct FrameRecord {
    uint64_t offset, length; // a length of 0 ends a program's list, and has nothing after it
    uint64_t end;            // the offset of the next record
    uint64_t identifier;     // marks a CIE, or leads to one
    uint64_t cie_offset;     // of an FDE
    unsigned offset_size;    // of the identifier
    bool is_cie;
} FrameRecord;

// frame_record_at, without its short cut.
bool read_frame_record(const FrameSection *section, uint64_t offset, FrameRecord *record);

// False if the record does not fit in the section. A linker meets one for every function, so the
// usual kind is read in line: one of a little-endian .eh_frame, with a short length.
static ALWAYS_INLINE bool frame_record_at(const FrameSection *section, uint64_t offset,
                                          FrameRecord *record) {
    enum { FIELD = 4 };
    const Reader *whole = &section->whole;
    uint64_t size = whole->end - whole->start;
    if (LIKELY(section->is_for_exceptions && !whole->input->is_big_endian && offset < size &&
               size - offset >= 2 * FIELD)) {
        uint32_t length = load32(whole->start + offset);
        if (LIKELY(length >= FIELD && length != LONG_FORMAT_MARK &&
                   length <= size - offset - FIELD)) {
            record->offset = offset;
            record->length = length;
            record->end = offset + FIELD + length;
            record->identifier = load32(whole->start + offset + FIELD);
            record->cie_offset = offset + FIELD - record->identifier;
            record->offset_size = FIELD;
            record->is_cie = !record->identifier;
            return true;
        }
    }
    FrameRecord unusual; // so that `record` has no address, and can stay in registers
    bool fits = read_frame_record(section, offset, &unusual);
    *record = unusual;
    return fits;
}

typedef struct Cie {
    FormSizes sizes;
    const char *augmentation;
    Reader augmentation_data, instructions;
    uint64_t code_factor, return_register;
    int64_t data_factor;
    uint8_t pointer_encoding;
    uint64_t section_address;
} Cie;

typedef struct Fde {
    Cie cie;
    uint64_t start, size; // of its code
    Reader augmentation_data, instructions;
} Fde;

// These mark the input as damaged if the record is not of that kind, or is cut short.
Cie read_cie(const FrameSection *section, const FrameRecord *record);
Fde read_fde(const FrameSection *section, const FrameRecord *record);

// An address, in the encoding that the CIE gives.
uint64_t read_frame_pointer(const Cie *cie, Reader *reader);
