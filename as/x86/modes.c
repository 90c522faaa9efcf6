// What only 16-bit and 32-bit code have: sums that wrap round, far pointers, and the addresses of
// the 8086. state.h explains the modes.
#include "as/x86/instruction.h"

// The 8086 had no SIB byte. An address was bx or bp, plus si or di, plus a number, and the three
// bits of ModRM.rm list the eight ways to leave some of those out.
uint8_t short_address_bits(Assembler *as, const Operand *operand) {
    enum { BX = 1 << NUMBER_BX, BP = 1 << NUMBER_BP, SI = 1 << NUMBER_SI, DI = 1 << NUMBER_DI };
    static const uint8_t SUMS[] = {BX | SI, BX | DI, BP | SI, BP | DI, SI, DI, BP, BX};
    const Register *base = operand->base, *index = operand->index;
    bool is_plain = base && operand->scale == 1 &&
                    (!index || (index->size == 2 && index->number > base->number));
    for (size_t bits = 0; is_plain && bits < COUNT_OF(SUMS); bits++)
        if (SUMS[bits] == (1 << base->number | (index ? 1 << index->number : 0)))
            return bits;
    reject(as, operand->at,
           "a 16-bit address can have only bx or bp, and then si or di, with no scale");
}

// A sum of `size` bytes is the same with -0xc0000000 as with 0x40000000, and with 0xffffffff as
// with -1, which has a shorter encoding.
static void wrap(Value *value, unsigned size) {
    if (is_literal(value) && number_fits(value->number, size, true))
        value->number = sign_extended(value->number, size);
}

static void adapt_address(Assembler *as, const Instruction *instruction, Operand *operand) {
    wrap(&operand->value, 4);
    if (size_of_address(as, instruction, operand) != 2)
        return;
    wrap(&operand->value, 2);
    if (x86_state(as)->syntax == SYNTAX_INTEL && operand->base && operand->index &&
        operand->index->number < operand->base->number) { // [si + bx]
        const Register *first = operand->index;
        operand->index = operand->base;
        operand->base = first;
    }
}

// Intel syntax writes `jmp 8:start`, with the segment first, and the table has it last. In 16-bit
// code a far pointer has four bytes, so that is what DWORD PTR means there.
static void adapt_intel_branch(Assembler *as, Instruction *instruction) {
    Operand *operands = instruction->operands;
    if (instruction->operand_count == 2) {
        Operand segment = operands[0];
        operands[0] = operands[1];
        operands[1] = segment;
        for (unsigned i = 0; i < 2; i++)
            if (operands[i].may_be_target)
                operands[i].kind = OPERAND_IMMEDIATE;
    } else if (instruction->operand_count == 1 && operands->kind == OPERAND_MEMORY &&
               operands->size == 4 && x86_mode(as) == MODE_16) {
        operands->is_far = true;
        operands->size = 0;
    }
}

void adapt_to_narrow_mode(Assembler *as, Instruction *instruction) {
    bool is_branch = instruction->mnemonic->forms->flags & FORM_BRANCH;
    if (is_branch && x86_state(as)->syntax == SYNTAX_INTEL)
        adapt_intel_branch(as, instruction);
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        if (is_branch && operand->may_be_target && instruction->operand_count == 1)
            continue;
        if (operand->kind == OPERAND_IMMEDIATE)
            wrap(&operand->value, 4);
        else if (operand->kind == OPERAND_MEMORY)
            adapt_address(as, instruction, operand);
    }
}

// In 16-bit code `push $0x12345` matches only the form of 32 bits, which nothing asked for.
void check_narrow_form(Assembler *as, const Instruction *instruction, const Form *form) {
    const Mnemonic *mnemonic = instruction->mnemonic;
    if (form->operand_size != 4 || instruction->prefixes[PREFIX_DATA_SIZE] ||
        !instruction->operand_count)
        return;
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind != OPERAND_IMMEDIATE || instruction->operands[i].size)
            return;
    const Form *usual = mnemonic->forms;
    while (usual->opcode != form->opcode)
        usual++;
    if (usual->operand_size == 2)
        reject(as, instruction->at, "a number here does not fit in 16 bits; for 32, write '%s%c'",
               mnemonic->name, x86_state(as)->syntax == SYNTAX_ATT ? 'l' : 'd');
}
