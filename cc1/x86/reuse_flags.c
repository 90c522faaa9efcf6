// A comparison is needless if the flags already say what it would. They may be left from the same
// comparison, as in `if (a < b) ... else if (a > b)`, or from the arithmetic that made the value
// which is now compared with zero.
//
// The code is read forwards, remembering the instruction that last set the flags until one of its
// operands changes. A block that has only one way in starts with what was known there. That leaves
// the flags live from one block to another, which no other step expects, so this one comes last.
#include "cc1/x86/peephole.h"

typedef struct Arrival {
    uint32_t ways;
    const MachineInstruction *setter; // on the latest of them that has been read, or NULL
} Arrival;

// Memory of the program's may be volatile, but nothing else can see a spill slot.
static bool is_steady(const Operand *operand) {
    return operand->kind != OPERAND_MEMORY && !operand->anchor;
}

static bool is_comparison(const MachineInstruction *instruction) {
    return instruction->opcode == X86_CMP || instruction->opcode == X86_TEST;
}

static bool compares_with_zero(const MachineInstruction *test) {
    const Operand *second = &test->operands[1];
    if (test->opcode == X86_TEST)
        return same_operand(&test->operands[0], second);
    return is_number(second) && !second->integer;
}

// How much of what a comparison of its result with zero would say an instruction leaves in the
// flags.
typedef enum Telling { TELLS_NOTHING, TELLS_ZERO_AND_SIGN, TELLS_ALL } Telling;

static Telling telling_of(const MachineInstruction *instruction) {
    switch (instruction->opcode) {
    case X86_AND:
    case X86_OR:
    case X86_XOR:
    case X86_ANDN: return TELLS_ALL;
    case X86_ADD:
    case X86_SUB:
    case X86_INC:
    case X86_DEC:
    case X86_NEG:
    case X86_BLSR: return TELLS_ZERO_AND_SIGN;
    default: return TELLS_NOTHING;
    }
}

static bool is_needless(const MachineInstruction *test, const MachineInstruction *setter) {
    if (!same_operand(&setter->operands[0], &test->operands[0]))
        return false;
    if (is_comparison(setter))
        return setter->opcode == test->opcode &&
               same_operand(&setter->operands[1], &test->operands[1]);
    return compares_with_zero(test) &&
           (telling_of(setter) == TELLS_ALL || only_zero_or_sign_is_read(test));
}

static bool changes(const MachineInstruction *instruction, const Operand *operand) {
    if (operand->kind == OPERAND_REGISTER)
        return written_registers(instruction) & REGISTER_BIT(operand->real[0]);
    return operand->kind == OPERAND_SPILLED && instruction->operand_count &&
           instruction->operands[0].kind == OPERAND_SPILLED &&
           instruction->operands[0].slot == operand->slot;
}

static const MachineInstruction *setter_after(const MachineInstruction *at,
                                              const MachineInstruction *setter) {
    if (is_comparison(at))
        return is_steady(&at->operands[0]) && is_steady(&at->operands[1]) ? at : NULL;
    if (machine_has(at, SETS_FLAGS | MAY_FAIL))
        return telling_of(at) && is_steady(&at->operands[0]) ? at : NULL;
    return !setter || changes(at, &setter->operands[0]) ||
                   (is_comparison(setter) && changes(at, &setter->operands[1]))
               ? NULL
               : setter;
}

static bool falls_through(const MachineBlock *block) {
    return block->next && !(block->last && machine_has(block->last, ENDS));
}

static void reuse_in_block(MachineBlock *block, Arrival *arrivals) {
    const Arrival *arrival = &arrivals[block->index];
    const MachineInstruction *setter = arrival->ways == 1 && !block->label ? arrival->setter : NULL;
    for (MachineInstruction *at = block->first; at; at = at->next) {
        if (setter && is_comparison(at) && is_needless(at, setter))
            machine_remove(block, at);
        else if (at->opcode == MACHINE_BRANCH || at->opcode == MACHINE_JUMP)
            arrivals[at->operands[0].block->index].setter = setter;
        else
            setter = setter_after(at, setter);
    }
    if (falls_through(block))
        arrivals[block->next->index].setter = setter;
}

static void count_way(MachineBlock **target, void *arrivals) {
    ((Arrival *)arrivals)[(*target)->index].ways++;
}

void x86_reuse_flags(MachineFunction *function) {
    Arrival *arrivals = ARENA_ARRAY(function->arena, Arrival, function->block_count);
    for (MachineBlock *block = function->first_block; block; block = block->next) {
        machine_visit_targets(block, count_way, arrivals);
        if (falls_through(block))
            count_way(&block->next, arrivals);
    }
    for (MachineBlock *block = function->first_block; block; block = block->next)
        reuse_in_block(block, arrivals);
}
