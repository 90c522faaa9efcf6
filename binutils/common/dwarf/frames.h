// Call frame information tells, for any address in a function, how to find the caller's registers.
// It is stored as instructions that edit a row of rules: one for the canonical frame address (CFA),
// and one for each saved register. An FDE holds a function's instructions, and a CIE those that
// many functions begin with.
#pragma once

#include "binutils/common/dwarf/units.h"

enum { MOST_FRAME_REGISTERS = 160 };

typedef enum RuleKind {
    RULE_UNMENTIONED,
    RULE_UNDEFINED,
    RULE_SAME,
    RULE_AT_OFFSET,
    RULE_IS_OFFSET,
    RULE_IN_REGISTER,
    RULE_AT_EXPRESSION,
    RULE_IS_EXPRESSION,
} RuleKind;

typedef struct Rule {
    RuleKind kind;
    int32_t number;
} Rule;

typedef struct FrameRow {
    uint64_t cfa_register;
    int64_t cfa_offset;
    bool is_cfa_expression;
    Rule rules[MOST_FRAME_REGISTERS];
} FrameRow;

typedef struct Cie {
    Unit unit; // only the version and the sizes
    const char *augmentation;
    Reader augmentation_data, instructions;
    uint64_t code_factor, return_register;
    int64_t data_factor;
    uint8_t pointer_encoding;
    uint64_t section_address;
} Cie;

// An address, in the encoding that the CIE gives.
uint64_t read_frame_pointer(const Cie *cie, Reader *reader);

// Prints the instructions, or the table that they make. `inherited` is those of the CIE, for an
// FDE.
void print_frame_instructions(const Cie *cie, const Reader *inherited, Reader instructions,
                              uint64_t address);
