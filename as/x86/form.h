// A row of the table is easy to read, and stands for several encodings: `add Ev,Gv` is one for each
// operand size. A Form is one of those, worked out so that it is quick to match and to encode.
#pragma once

#include "as/x86/operand.h"
#include "as/x86/state.h"
#include "lib/x86/notation.h"

enum { MOST_OPERANDS = 5 };

// Where an operand goes.
typedef enum Role {
    ROLE_IMPLIED,
    ROLE_REG,
    ROLE_REG_ALONE, // with nothing in rm
    ROLE_RM,
    ROLE_REG_AND_RM,
    ROLE_VVVV,
    ROLE_OPCODE,
    ROLE_HIGH_NIBBLE,
    ROLE_LOW_NIBBLE,
    ROLE_IMMEDIATE,
    ROLE_TARGET,
    ROLE_ADDRESS, // all of it, with no ModRM byte
    ROLE_SOURCE_STRING,
    ROLE_DESTINATION_STRING,
} Role;

// The operands are in the order in which the syntax writes them.
typedef struct Form {
    Classes accepts[MOST_OPERANDS];
    uint32_t flags; // FormFlags, with at most one of FORM_VEX and FORM_EVEX; and see below
    VectorTraits vector;
    uint8_t vector_length; // 0 for 128 bits, 1 for 256, 2 for 512
    uint8_t operand_count;
    uint8_t roles[MOST_OPERANDS];
    uint8_t sizes[MOST_OPERANDS]; // in bytes
    uint8_t operand_size;         // 0 if it has only one
    uint8_t prefix;               // 66, f2 or f3 as part of the opcode; or 0
    uint8_t map, opcode;
    uint8_t extension; // ModRM.reg, where no operand is there
    uint8_t trailer;   // a fixed byte after the ModRM byte, or in place of one
    char suffix;
} Form;

// In a form, these two flags say that the prefix is needed, whichever size it gives in this mode.
enum { FORM_OTHER_OPERAND_SIZE = FORM_DATA16, FORM_OTHER_ADDRESS_SIZE = FORM_ADDRESS32 };

typedef VECTOR(Form) Forms;

// What a spelling means depends on both of these.
typedef struct Language {
    Syntax syntax;
    Mode mode;
} Language;

static inline Language current_language(const Assembler *as) {
    return (Language){x86_state(as)->syntax, x86_mode(as)};
}

// Rows for an instruction that finds an address in the accumulator, which may be written out.
// clang-format off
#define AT_ACCUMULATOR(name, others, encoding)          \
    {name, "", encoding},                               \
    {name, "Aq" others, encoding " ordered =-"},        \
    {name, "Ad" others, encoding " a32 ordered =-"},    \
    {name, "Aw" others, encoding " a16 ordered =-"}
// clang-format on

// The assembler's own tables, and a list of those and the shared ones that ends with NULL.
extern const Row INTEGER_ROWS[], SYSTEM_ROWS[], X87_ROWS[], RARE_ROWS[];
extern const Row *const ROW_TABLES[];
enum { COMMON_TABLES = 5 }; // at the start of that list

// Every form that a spelling such as "movl" may mean, in order of preference.
typedef struct Mnemonic {
    const char *name;
    const Form *forms;
    size_t form_count;
    bool has_several_sizes; // of memory operand
} Mnemonic;

// Appends a row's forms, or with `is_avx` those of its twin whose name starts with v.
void row_expand(const Row *row, Language language, bool is_avx, Forms *forms);

// NULL if there is no such instruction.
const Mnemonic *mnemonic_named(Arena *arena, const char *lower_case, Language language);
