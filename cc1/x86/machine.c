// Making and linking machine instructions and blocks.
#include "cc1/x86/machine.h"

const X86Description x86_descriptions[X86_OPCODE_COUNT] = {
#define X86(id, att, intel, suffix, role, traits) {SUFFIX_##suffix, role, traits},
#include "cc1/x86/instructions.def"
#undef X86
};

// There is always room for two operands, so that an instruction can be improved in place.
MachineInstruction *machine_allocate(MachineFunction *function, X86Opcode opcode, unsigned count) {
    MachineInstruction *instruction =
        arena_allocate(function->arena, sizeof *instruction + MAX(count, 2) * sizeof(Operand));
    instruction->opcode = opcode;
    instruction->operand_count = count;
    return instruction;
}

MachineInstruction *machine_instruction(MachineFunction *function, X86Opcode opcode, unsigned count,
                                        const Operand *operands) {
    MachineInstruction *instruction = machine_allocate(function, opcode, count);
    const X86Description *description = &x86_descriptions[opcode];
    for (unsigned i = 0; i < count; i++) {
        instruction->operands[i] = operands[i];
        instruction->operands[i].role = READ;
    }
    if (count && operands[0].kind <= OPERAND_SPILLED)
        instruction->operands[0].role = description->first_role;
    if (description->suffix == SUFFIX_X87_FLOAT && operands[0].size > X87_MEMORY_SIZE)
        instruction->operands[0].size = X87_MEMORY_SIZE;
    if (description->traits & UPDATES_SECOND)
        instruction->operands[1].role = UPDATE;
    return instruction;
}

MachineInstruction *machine_clone(MachineFunction *function, const MachineInstruction *original) {
    MachineInstruction *copy =
        machine_allocate(function, original->opcode, original->operand_count);
    memcpy(copy, original, sizeof *copy + original->operand_count * sizeof(Operand));
    return copy;
}

void machine_insert(MachineBlock *block, MachineInstruction *instruction,
                    MachineInstruction *before) {
    MachineInstruction **backward = before ? &before->previous : &block->last;
    MachineInstruction **forward = *backward ? &(*backward)->next : &block->first;
    instruction->previous = *backward;
    instruction->next = before;
    *backward = *forward = instruction;
}

void machine_remove(MachineBlock *block, MachineInstruction *instruction) {
    *(instruction->previous ? &instruction->previous->next : &block->first) = instruction->next;
    *(instruction->next ? &instruction->next->previous : &block->last) = instruction->previous;
}

void machine_insert_copy(MachineFunction *function, MachineBlock *block, MachineInstruction *before,
                         Operand to, Operand from) {
    MachineInstruction *copy = machine_instruction(function, X86_COPY, 2, (Operand[]){to, from});
    copy->position = before->position;
    machine_insert(block, copy, before);
}

MachineBlock *machine_new_block(MachineFunction *function, MachineBlock *after) {
    MachineBlock *block = ARENA_NEW(function->arena, MachineBlock);
    MachineBlock **link = after ? &after->next : &function->first_block;
    block->index = function->block_count++;
    block->next = *link;
    *link = block;
    if (after) {
        block->loop = after->loop;
        block->frequency = after->frequency;
    }
    return block;
}

void machine_visit_jump(MachineInstruction *jump, TargetVisitor *visit, void *context) {
    if (is_indirect_jump(jump)) {
        for (uint32_t i = 0; i < jump->table->count; i++)
            visit(&jump->table->targets[i], context);
    } else if (x86_has(jump, LEAVES) || jump->opcode == X86_ASM) {
        for (unsigned i = 0; i < jump->operand_count; i++)
            if (jump->operands[i].kind == OPERAND_BLOCK)
                visit(&jump->operands[i].block, context);
    }
}

void machine_visit_targets(MachineBlock *block, TargetVisitor *visit, void *context) {
    for (MachineInstruction *at = block->first; at; at = at->next)
        machine_visit_jump(at, visit, context);
}

FixedRegisters machine_fixed_registers(const MachineInstruction *instruction) {
    FixedRegisters fixed = {instruction->reads, instruction->writes,
                            instruction->opcode == X86_ASM ? instruction->writes : 0};
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->kind != OPERAND_REGISTER || is_virtual(operand->name[0]))
            continue;
        RegisterSet bit = REGISTER_BIT(operand->name[0]);
        fixed.reads |= operand->role & READ ? bit : 0;
        fixed.writes |= operand->role & WRITE ? bit : 0;
        fixed.barred |= operand->role & EARLY ? bit : 0;
    }
    return fixed;
}
