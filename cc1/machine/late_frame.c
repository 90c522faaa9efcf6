// The second half of shrink-wrapping: see cc1/opt/finish/separate_frame.c. If the blocks that were
// to have no frame have indeed been given no slot and no callee-saved register, the prologue moves
// to the first of the others.
//
// An unwinder reads its directives in the order of the code. So the framed blocks are put together,
// and those without a frame come before and after them.
#include "cc1/machine/passes.h"

bool may_delay_prologue(const MachineFunction *function) {
    // A frame pointer is promised throughout, and a prologue that probes the stack takes a register
    // of its own. Only the usual convention's callee-saved registers are followed.
    return !function->has_frame_pointer && is_allowed(function->ir, MAY_SKIP_STACK_PAGES) &&
           is_allowed(function->ir, MAY_DELAY_PROLOGUE) &&
           function->preserved == target_registers.callee_saved &&
           (function->written & target_registers.callee_saved || function->makes_calls);
}

bool operand_needs_frame(const Operand *operand) {
    RegisterSet named = REGISTER_BIT(operand->real[BASE]) | REGISTER_BIT(operand->real[INDEX]);
    return named & (target_registers.callee_saved | REGISTER_BIT(target_registers.stack_pointer)) ||
           is_in_frame(operand);
}

static bool block_needs_frame(const MachineBlock *block) {
    for (const MachineInstruction *at = block->first; at; at = at->next) {
        if (at->opcode == MACHINE_ASM || machine_has(at, CALLS | MAY_FAIL) ||
            at->writes & target_registers.callee_saved)
            return true;
        for (unsigned i = 0; i < at->operand_count; i++)
            if (operand_needs_frame(&at->operands[i]))
                return true;
    }
    return false;
}

// The function's one return is for the framed blocks.
static void return_at_once(MachineFunction *function, MachineBlock *block) {
    MachineInstruction *jump = block->last;
    if (jump->opcode != MACHINE_JUMP || jump->operands[0].block != function->exit)
        return;
    machine_remove(block, jump);
    machine_insert(block, machine_clone(function, function->exit->last), NULL);
}

static void gather_framed_blocks(MachineFunction *function, MachineBlock *top) {
    MachineBlock *framed = NULL, *later = NULL;
    MachineBlock **end = &function->first_block, **framed_end = &framed, **later_end = &later;
    bool is_past_top = false;
    for (MachineBlock *block = function->first_block; block; block = block->next) {
        MachineBlock ***list = !block->lacks_frame ? &framed_end : is_past_top ? &later_end : &end;
        is_past_top |= block == top;
        if (block == top)
            continue;
        **list = block;
        *list = &block->next;
    }
    *later_end = NULL;
    *framed_end = later;
    top->next = framed;
    *end = top;
}

bool delay_prologue(MachineFunction *function) {
    if (!function->ir->first_framed)
        return false;
    bool can_delay = may_delay_prologue(function);
    for (const MachineBlock *block = function->first_block; block && can_delay; block = block->next)
        can_delay = !block->lacks_frame || !block_needs_frame(block);
    for (MachineBlock *block = function->first_block; block; block = block->next) {
        block->lacks_frame &= can_delay;
        if (block->lacks_frame)
            return_at_once(function, block);
    }
    if (!can_delay)
        return false;
    MachineBlock *top = function->blocks_by_ir[function->ir->first_framed];
    MachineInstruction *prologue = machine_allocate(function, MACHINE_PROLOGUE, 0);
    prologue->position = top->first->position;
    machine_insert(top, prologue, top->first);
    function->late_prologue = top;
    gather_framed_blocks(function, top);
    return true;
}
