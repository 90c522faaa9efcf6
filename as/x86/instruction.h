// One instruction, as parsed. It is assembled in two steps: match.c finds the form that its
// operands fit, and encode.c writes the bytes.
#pragma once

#include "as/directives/keyword.h"
#include "as/x86/form.h"

// The parts of an instruction, in the order of its bytes.
typedef enum Part {
    PART_PREFIX,
    PART_REX,
    PART_VEX,
    PART_OPCODE,
    PART_MODRM,
    PART_SIB,
    PART_DISPLACEMENT,
    PART_IMMEDIATE,
    PART_COUNT
} Part;

static_assert((int)PART_COUNT <= MOST_PARTS, "the listing has room for each part");

// An instruction has at most one prefix of each group, and they are written in this order.
typedef enum PrefixGroup {
    PREFIX_SEGMENT,
    PREFIX_ADDRESS_SIZE,
    PREFIX_DATA_SIZE,
    PREFIX_REPEAT,
    PREFIX_LOCK,
    PREFIX_REX,
    PREFIX_GROUP_COUNT
} PrefixGroup;

typedef struct Prefix {
    char name[12];
    uint8_t group, byte;
    uint32_t needs; // a flag that the form must have, if any
    uint8_t size;   // of the operand or address that it asks for, if it does
} Prefix;

typedef struct X86Keyword {
    Keyword keyword;
    const Prefix *prefix;
    const Mnemonic *mnemonics[SYNTAX_COUNT][MODE_COUNT];
} X86Keyword;

typedef enum WantedScheme { WANTS_ANY, WANTS_VEX, WANTS_LONG_VEX, WANTS_EVEX } WantedScheme;

// What is written in braces.
typedef struct Decorations {
    uint8_t scheme;      // a WantedScheme
    uint8_t destination; // the Role that {load} or {store} asks for it to have, or 0
    uint8_t mask;        // the number of the register, or 0
    bool zeroes;
    uint8_t masked_operands;   // a bit for each
    uint8_t copies;            // of a broadcast element, if stated
    uint8_t rounding;          // VECTOR_ROUNDS, VECTOR_QUIET or 0
    uint8_t rounding_mode;     // as EVEX has it
    uint8_t rounding_position; // how many operands come before it
} Decorations;

typedef struct Instruction {
    const char *at;
    const Mnemonic *mnemonic;
    const Prefix *prefixes[PREFIX_GROUP_COUNT]; // those that are written as words
    bool has_prefixes;
    bool is_decorated;
    Decorations decorations;
    uint8_t least_displacement; // in bytes
    uint8_t operand_count;
    Operand operands[MOST_OPERANDS];
} Instruction;

// Clears all but the operands, which are large and are filled in one by one.
static inline void instruction_start(Instruction *instruction) {
    memset(instruction, 0, offsetof(Instruction, operands));
}

// The first form from `form` on that takes operands of these classes, or NULL.
static inline const Form *find_form(const Instruction *instruction, const Form *form,
                                    const Classes *classes) {
    const Form *end = instruction->mnemonic->forms + instruction->mnemonic->form_count;
    unsigned count = instruction->operand_count;
    for (; form < end; form++) {
        unsigned i = 0;
        while (i < count && form->accepts[i] & classes[i])
            i++;
        if (i == count && form->operand_count == count)
            return form;
    }
    return NULL;
}

// The first word has been read, unless the statement begins with a brace: then `keyword` is NULL.
void parse_instruction(Assembler *as, Text word, Keyword *keyword);

// Braces: before the mnemonic, where the first has been read; and among the operands.
void parse_preference(Assembler *as, Instruction *instruction);
void parse_decorations(Assembler *as, Instruction *instruction, bool follows_operand);

// The form that does what the braces ask. `first` is the first that takes the operands.
const Form *honour_decorations(Assembler *as, const Instruction *instruction, const Form *first,
                               const Classes *classes);

// Forms with these flags have rules that the classes of their operands cannot state.
enum {
    FORM_RESTRICTED = FORM_VECTOR_SUFFIX | FORM_DISTINCT | FORM_GATHERS | FORM_SIB | FORM_ADDRESSED
};
void check_restrictions(Assembler *as, const Instruction *instruction, const Form *form,
                        const Classes *classes);

// In modes.c: adapts the operands of an instruction that is not for 64-bit mode, and checks the
// form that they matched.
void adapt_to_narrow_mode(Assembler *as, Instruction *instruction);
void check_narrow_form(Assembler *as, const Instruction *instruction, const Form *form);

// The bits of ModRM.rm for an address of 16 bits that has a register. Others are rejected.
uint8_t short_address_bits(Assembler *as, const Operand *operand);

// Of an operand in memory, in bytes: that of its registers, or else what a prefix or the mode says.
static inline unsigned size_of_address(const Assembler *as, const Instruction *instruction,
                                       const Operand *operand) {
    const Register *reg = operand->base ? operand->base : operand->index;
    if (LIKELY(reg && !is_vector_register(reg)))
        return reg->size;
    Mode mode = x86_mode(as);
    if (instruction->prefixes[PREFIX_ADDRESS_SIZE])
        return prefixed_address_size(mode);
    return MAX(usual_address_size(mode), reg ? 4U : 2U); // only SIB can hold a vector
}

void instruction_assemble(Assembler *as, Instruction *instruction);

void encode(Assembler *as, const Instruction *instruction, const Form *form);

// A jump whose size is left to layout.
void encode_jump(Assembler *as, const Instruction *instruction, const Form *form);

// For prefixes that are a statement of their own, as in `rep; movsb`.
void encode_prefixes_alone(Assembler *as, const Instruction *instruction);

void list_parts(const Assembler *as, Buffer *out, const ListedStatement *statement);

// Finding the real cause of a mistake. The last reports a statement that is written in the other
// syntax, and returns whether it is.
COLD _Noreturn void explain_mismatch(Assembler *as, const Instruction *instruction,
                                     const Classes *classes);
COLD _Noreturn void reject_unknown_mnemonic(Assembler *as, Text written, const char *lower_case);
COLD bool report_wrong_syntax(Assembler *as);
