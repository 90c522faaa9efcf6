// The cause is found by experiment: if the instruction would match with one operand a little
// different, then that difference is the mistake.
#include "as/x86/instruction.h"

#include <inttypes.h>

// Whether there would be a match if operand `i` were also in these classes.
static bool would_match(const Instruction *instruction, const Classes *classes, unsigned i,
                        Classes more) {
    Classes widened[MOST_OPERANDS];
    memcpy(widened, classes, sizeof widened);
    widened[i] |= more;
    return find_form(instruction, instruction->mnemonic->forms, widened);
}

static void check_operand_count(Assembler *as, const Instruction *instruction) {
    const Mnemonic *mnemonic = instruction->mnemonic;
    unsigned counts = 0;
    for (size_t i = 0; i < mnemonic->form_count; i++)
        counts |= 1 << mnemonic->forms[i].operand_count;
    if (counts & 1 << instruction->operand_count)
        return;
    Buffer list = {0};
    for (unsigned count = 0; count <= MOST_OPERANDS; count++) {
        if (!(counts & 1 << count))
            continue;
        bool is_last = counts >> count == 1;
        if (list.length)
            put_string(&list, is_last ? " or " : ", ");
        put_unsigned(&list, count);
    }
    reject(as, instruction->at, "'%s' takes %s operand%s, not %u", mnemonic->name,
           buffer_string(&list), counts == 1 << 1 ? "" : "s", instruction->operand_count);
}

static void check_operand_alone(Assembler *as, const Instruction *instruction,
                                const Classes *classes, unsigned i) {
    const Operand *operand = &instruction->operands[i];
    const char *name = instruction->mnemonic->name;
    int64_t number = operand->value.number;
    if (operand->kind == OPERAND_IMMEDIATE && would_match(instruction, classes, i, ANY_IMMEDIATE))
        reject(as, operand->at, "the value %" PRId64 " (%#" PRIx64 ") does not fit in this '%s'%s",
               number, number, name,
               !fits_int32(number) && would_match(instruction, classes, i, CLASS_REGISTER(8))
                   ? ", which extends the sign of a 32-bit immediate; load it into a register first"
                   : "");
    if (operand->kind == OPERAND_MEMORY && !(classes[i] & ANY_MEMORY) && !operand->index &&
        would_match(instruction, classes, i, ANY_MEMORY))
        reject(as, operand->at, "the address %#" PRIx64 " does not fit in 32 signed bits", number);
    if (operand->kind == OPERAND_MEMORY && would_match(instruction, classes, i, ANY_MEMORY))
        reject(as, operand->at, "this operand has the wrong size for '%s'", name);
    if (operand->kind == OPERAND_REGISTER && classes[i] & ANY_REGISTER &&
        would_match(instruction, classes, i, ANY_REGISTER))
        reject(as, operand->at, "%s is a register of %u bits, the wrong size for this '%s'",
               operand->base->name, 8 * operand->base->size, name);
    if (operand->kind == OPERAND_REGISTER && would_match(instruction, classes, i, CLASS_CL))
        reject(as, operand->at, "the count of '%s' must be a number or the register cl", name);
}

static unsigned stated_size(const Operand *operand) {
    return operand->kind == OPERAND_REGISTER ? operand->base->size : operand->size;
}

// Where changing the size of either operand would do, neither is to blame alone.
static void check_sizes_agree(Assembler *as, const Instruction *instruction,
                              const Classes *classes) {
    const Operand *operands = instruction->operands;
    for (unsigned i = 0; i < 2; i++)
        if (instruction->operand_count != 2 || !stated_size(&operands[i]) ||
            !(classes[i] & (ANY_REGISTER | ANY_MEMORY)) ||
            !would_match(instruction, classes, i,
                         classes[i] & ANY_REGISTER ? ANY_REGISTER : ANY_MEMORY))
            return;
    reject(as, instruction->at, "the operands of '%s' differ in size: %u bits and %u",
           instruction->mnemonic->name, 8 * stated_size(&operands[0]),
           8 * stated_size(&operands[1]));
}

// AVX-512 gave new names to what had no size of element before, since a mask needs one.
static COLD _Noreturn void reject_new_register(Assembler *as, const Instruction *instruction,
                                               const Operand *operand) {
    static const char ENDINGS[][3] = {"", "d", "q", "32", "64"};
    const char *name = instruction->mnemonic->name;
    Buffer advice = {0};
    for (size_t i = name[0] == 'v'; i < COUNT_OF(ENDINGS); i++) {
        char *other = format_string("v%s%s", name + (name[0] == 'v'), ENDINGS[i]);
        const Mnemonic *found = mnemonic_named(&as->arena, other, current_language(as));
        if (found && found->forms[found->form_count - 1].flags & FORM_EVEX)
            put_format(&advice, "%s'%s'", advice.length ? " or " : "; write ", other);
    }
    reject(as, operand->at, "only AVX-512 has %s, and it has no such '%s'%s", operand->base->name,
           name, buffer_string(&advice));
}

static void check_vectors(Assembler *as, const Instruction *instruction, const Classes *classes) {
    const Mnemonic *mnemonic = instruction->mnemonic;
    bool has_evex = false;
    for (size_t i = 0; i < mnemonic->form_count; i++)
        has_evex |= mnemonic->forms[i].flags & FORM_EVEX;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (!(classes[i] & ANY_VECTOR))
            continue;
        if (!has_evex && !(classes[i] & (CLASS_XMM | CLASS_YMM)))
            reject_new_register(as, instruction, operand);
        if (would_match(instruction, classes, i, CLASS_MASK))
            reject(as, operand->at, "this operand of '%s' must be a mask register, such as k1",
                   mnemonic->name);
        if (would_match(instruction, classes, i, ANY_VECTOR))
            reject(as, operand->at, "%s is a vector of %u bits, the wrong size for this '%s'",
                   operand->base->name, 8 * operand->base->size, mnemonic->name);
    }
}

void explain_mismatch(Assembler *as, const Instruction *instruction, const Classes *classes) {
    const char *name = instruction->mnemonic->name;
    unsigned count = instruction->operand_count, in_memory = 0;
    check_operand_count(as, instruction);
    check_sizes_agree(as, instruction, classes);
    check_vectors(as, instruction, classes);
    for (unsigned i = 0; i < count; i++) {
        check_operand_alone(as, instruction, classes, i);
        in_memory += instruction->operands[i].kind == OPERAND_MEMORY;
    }
    if (in_memory > 1)
        reject(as, instruction->at, "'%s' cannot have two operands in memory", name);
    const Operand *destination =
        &instruction->operands[x86_state(as)->syntax == SYNTAX_ATT ? count - 1 : 0];
    if (count > 1 && destination->kind == OPERAND_IMMEDIATE)
        reject(as, destination->at,
               "the destination, which comes %s in this syntax, cannot be a number",
               x86_state(as)->syntax == SYNTAX_ATT ? "last" : "first");
    reject(as, instruction->at, "there is no form of '%s' with these operands", name);
}
