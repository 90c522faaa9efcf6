// Moving and reading the stack pointer, for alloca and variable length arrays.
#include "cc1/x86/select/selector.h"

// The area for outgoing arguments moves down with the stack pointer; the new memory lies above it.
static void allocate_on_stack(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    int64_t alignment = (int64_t)instruction->size;
    Operand stack_pointer = in_whole(RSP), result = result_register(selector, value);
    Operand goal =
        !is_allowed(selector->ir, MAY_SKIP_STACK_PAGES) ? new_word(selector) : stack_pointer;
    if (!is_allowed(selector->ir, MAY_SKIP_STACK_PAGES))
        emit2(selector, X86_MOV, goal, stack_pointer);
    emit2(selector, X86_SUB, goal, use_any(selector, operand_of(instruction)));
    if (alignment > backend.stack_alignment)
        emit2(selector, X86_SUB, goal, immediate(alignment));
    emit2(selector, X86_AND, goal, immediate(-(int64_t)selector->machine->frame_alignment));
    if (!is_allowed(selector->ir, MAY_SKIP_STACK_PAGES))
        emit1(selector, X86_PROBE, goal);
    Operand start = at_symbol(ANCHOR_ABOVE_OUTGOING, NULL, 0);
    start.integer = alignment > backend.stack_alignment ? alignment - 1 : 0;
    emit2(selector, X86_LEA, result, start);
    if (alignment > backend.stack_alignment)
        emit2(selector, X86_AND, result, immediate(-alignment));
}

// These are moves and not copies, which the allocator might try to coalesce.
void select_stack_operation(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    if (instruction->opcode == IR_ALLOCATE)
        allocate_on_stack(selector, value);
    else if (instruction->opcode == IR_RESTORE_STACK)
        emit2(selector, X86_MOV, in_whole(RSP),
              use_register_or_memory(selector, operand_of(instruction)));
    else
        emit2(selector, X86_MOV, result_register(selector, value),
              in_whole(instruction->opcode == IR_SAVE_STACK ? RSP : RBP));
}
