// Improvements that can be seen only once the real registers are known. Each block is read
// backwards, which tells at every instruction whether the flags are still wanted.
#include "cc1/x86/peephole.h"

static bool same_register(const Operand *a, const Operand *b) {
    return is_register(a) && is_register(b) && a->real[0] == b->real[0];
}

// movl %edi, %eax; addl $4, %eax  ->  leal 4(%rdi), %eax, and likewise for a small shift.
static void merge_into_lea(MachineBlock *block, MachineInstruction *instruction) {
    MachineInstruction *move = instruction->previous;
    Operand *to = &instruction->operands[0], *by = &instruction->operands[1];
    if (!move || move->opcode != X86_MOV || !same_register(&move->operands[0], to) ||
        !is_register(&move->operands[1]) || move->operands[0].size != to->size || to->size < 4 ||
        move->operands[1].real[0] == RSP)
        return;
    Register source = move->operands[1].real[0];
    Operand sum = at_register(source, 0, 0);
    sum.scale = 1;
    if (instruction->opcode == X86_ADD && is_register(by))
        sum.real[INDEX] = same_register(by, to) ? source : by->real[0];
    else if (instruction->opcode == X86_SHL && is_number(by) && by->integer == 1)
        sum.real[INDEX] = source;
    else if (instruction->opcode != X86_SHL && is_number(by) && by->integer != INT32_MIN)
        sum.integer = instruction->opcode == X86_ADD ? by->integer : -by->integer;
    else
        return;
    instruction->opcode = X86_LEA;
    *by = sum;
    machine_remove(block, move);
}

// Arithmetic has already set the flags that testing its result would.
static bool is_needless_test(const MachineInstruction *test) {
    const MachineInstruction *before = test->previous;
    if (before && before->opcode == X86_MOV && !is_register(&before->operands[0])) // a store
        before = before->previous;
    if (!before || !same_register(&test->operands[0], &test->operands[1]))
        return false;
    bool is_bitwise =
        before->opcode == X86_AND || before->opcode == X86_OR || before->opcode == X86_XOR;
    bool is_sum = before->opcode == X86_ADD || before->opcode == X86_SUB;
    return (is_bitwise || (is_sum && only_zero_or_sign_is_read(test))) &&
           same_register(&before->operands[0], &test->operands[0]) &&
           before->operands[0].size == test->operands[0].size;
}

// A load from the spill slot that was just stored to can take the register instead.
static void forward_spill(MachineInstruction *load) {
    const MachineInstruction *store = load->previous;
    const Operand *from = &load->operands[1];
    if (from->kind == OPERAND_SPILLED && store && store->opcode == X86_MOV &&
        store->operands[0].kind == OPERAND_SPILLED && store->operands[0].slot == from->slot &&
        store->operands[0].size == from->size && is_register(&store->operands[1]))
        load->operands[1] = store->operands[1];
}

static void improve_block(const MachineFunction *function, MachineBlock *block) {
    bool flags_are_live = false;
    for (MachineInstruction *at = block->last; at; at = at->previous) {
        if (at->opcode == X86_MOV)
            forward_spill(at);
        bool is_whole_self_move = at->opcode == X86_MOV && at->operands[0].size == word_size() &&
                                  same_register(&at->operands[0], &at->operands[1]);
        if (is_whole_self_move || (at->opcode == X86_TEST && is_needless_test(at))) {
            machine_remove(block, at);
            continue;
        }
        if (!flags_are_live &&
            (at->opcode == X86_ADD || at->opcode == X86_SUB || at->opcode == X86_SHL))
            merge_into_lea(block, at);
        shorten_instruction(function, block, at, flags_are_live);
        flags_are_live = are_flags_live_before(at, flags_are_live);
    }
}

void x86_improve(MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next)
        improve_block(function, block);
}
