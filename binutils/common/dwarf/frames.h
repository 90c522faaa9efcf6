// Call frame information tells, for any address in a function, how to find the caller's registers.
// It is stored as instructions that edit a row of rules: one for the canonical frame address (CFA),
// and one for each saved register. An FDE holds a function's instructions, and a CIE those that
// many functions begin with.
#pragma once

#include "binutils/common/dwarf/units.h"

typedef struct Cie {
    Unit unit; // only the version and the sizes
    const char *augmentation;
    Reader augmentation_data, instructions;
    uint64_t code_factor, return_register;
    int64_t data_factor;
    uint8_t pointer_encoding;
    uint64_t section_address;
} Cie;

// A number in one of the DW_EH_PE_ encodings, as it is stored.
uint64_t read_encoded(Reader *reader, unsigned encoding, unsigned address_size);

// An address, and the length of a function, in the encoding that the CIE gives.
uint64_t read_frame_pointer(const Cie *cie, Reader *reader);
uint64_t read_frame_length(const Cie *cie, Reader *reader);

// Prints the instructions, or the table that they make. For an FDE, `inherited` is its CIE's.
void print_frame_instructions(const Cie *cie, const Reader *inherited, Reader instructions,
                              uint64_t address);
