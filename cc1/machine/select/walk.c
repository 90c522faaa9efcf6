// Instruction selection turns the IR into the processor's instructions. One IR instruction could
// always become one or two of those, but most processors can do several things at once, and good
// code comes from noticing where. On x86-64, `return sum + a[i];` reaches us as
//
//     v1 = shift_left i, 2
//     v2 = add a, v1
//     v3 = load v2
//     v4 = add sum, v3
//     return v4
//
// and a single `addl (a,i,4), sum` does the work of the first four lines.
//
// Going forwards, we would write the shift before learning that nobody wants it. So the walk goes
// backwards, and meets every use of a value before its definition. A user has a choice for each
// operand: it can ask for the operand's register, which makes that value *needed*, or it can *fold*
// the operand's instruction into its own. The walk selects an instruction only if it is needed or
// has some effect:
//
//     return v4    has an effect. It asks for v4 in a register.
//     v4           is needed. It asks for sum, and folds in v3, v2 and v1, asking for a and i.
//     v3, v2, v1   were never asked for, and are passed over.
//
// Nothing has to be deleted or undone, and code that computes nothing useful vanishes even at -O0.
// Each instruction's code goes at the front of its block, so the block ends up in the right order.
// Blocks are taken in postorder, which puts each after all those that can use its values.
//
// Folding moves work from the definition down to the user. That is wasteful if there are other
// users, and wrong for a load if a store lies in between. So a first pass counts the uses of each
// value, and numbers the stretches between effects: its `epoch`.
//
// There are as many virtual registers as we like; cc1/regalloc fits them into the real ones.
// Constants and addresses belong to no block, and are made afresh wherever they are used.
//
// This file does the walking, and selects what is alike on every processor. A back end's `select`
// does the rest:
//
//     Selector selector = begin_selection(machine, &steps);
//     for (Value value; (value = next_to_select(&selector));)
//         select_instruction(&selector, value);
#include "cc1/ir/report.h"
#include "cc1/machine/frame.h"
#include "cc1/machine/select/selector.h"

static bool has_effect(const Instruction *instruction) {
    return ir_has(instruction, OP_WRITES | OP_CHECKS | OP_TERMINATOR) ||
           instruction->flags & (IR_VOLATILE | IR_ATOMIC);
}

// What an instruction demands of the frame must be known before any register is allocated.
static void note_frame_needs(MachineFunction *machine, const Instruction *instruction) {
    if (instruction->opcode == IR_ALLOCATE || instruction->opcode == IR_RESTORE_STACK) {
        machine->moves_stack_pointer = true;
    } else if (instruction->opcode == IR_FRAME_ADDRESS) {
        machine->has_frame_pointer = true;
    } else if (instruction->opcode == IR_CALL && instruction->call->blocks) {
        for (uint32_t i = 0; i + 1 < instruction->operand_count; i++)
            machine->frame_alignment =
                MAX(machine->frame_alignment, instruction->call->blocks[i].alignment);
    }
}

static void note_extension(ValueState *narrow, const Instruction *extension) {
    if (extension->opcode == IR_ZERO_EXTEND)
        narrow->is_zero_extended = true;
    else
        narrow->sign_extended_size =
            MAX(narrow->sign_extended_size, register_size(extension->type));
}

static void survey_block(Selector *selector, BlockId block) {
    uint32_t epoch = 0;
    bool keeps_statements = level_of(selector->ir) == OPTIMIZE_DEBUG;
    FOR_EACH_INSTRUCTION (value, selector->ir, block) {
        const Instruction *instruction = definition(selector, value);
        const Value *operands = ir_operands(instruction);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            selector->values[operands[i]].uses++;
        if (is_extension(instruction->opcode))
            note_extension(&selector->values[operands[0]], instruction);
        // At -Og a load stays in its own statement, whose variable can then be seen.
        epoch += keeps_statements &&
                 instruction->position != definition(selector, instruction->previous)->position;
        selector->values[value].epoch = epoch;
        epoch += has_effect(instruction) && !ir_has(instruction, OP_CHECKS);
        note_frame_needs(selector->machine, instruction);
    }
}

// The reachable blocks, each after all that it dominates. Returns how many there are.
static uint32_t list_in_postorder(const Selector *selector, BlockId *order, bool *is_reachable) {
    typedef struct Visit {
        BlockId block;
        uint32_t next_successor;
    } Visit;
    const IrFunction *function = selector->ir;
    Visit *stack = ARENA_ARRAY(selector->machine->arena, Visit, function->blocks.count);
    uint32_t depth = 0, count = 0;
    stack[depth++] = (Visit){function->first_block, 0};
    is_reachable[function->first_block] = true;
    while (depth) {
        Visit *top = &stack[depth - 1];
        const Block *block = ir_block(function, top->block);
        if (top->next_successor == block->successor_count) {
            order[count++] = top->block;
            depth--;
            continue;
        }
        BlockId next = block->successors[top->next_successor++];
        if (!is_reachable[next])
            stack[depth++] = (Visit){next, 0};
        is_reachable[next] = true;
    }
    return count;
}

// A block that cannot be reached is dropped, unless its address is taken.
static void create_blocks(Selector *selector, const bool *is_reachable) {
    MachineFunction *machine = selector->machine;
    MachineBlock *last = NULL;
    FOR_EACH_BLOCK (id, selector->ir) {
        const Block *block = ir_block(selector->ir, id);
        if (!is_reachable[id] && !block->label)
            continue;
        last = machine->blocks_by_ir[id] = machine_new_block(machine, last);
        last->label = block->label;
        last->loop = block->loop;
        last->lacks_frame = selector->ir->first_framed && !block->is_framed;
        last->frequency = block->frequency;
        continue_in(selector, last);
        if (is_reachable[id])
            survey_block(selector, id);
        else
            emit0(selector, MACHINE_TRAP);
    }
}

Selector begin_selection(MachineFunction *machine, const SelectionSteps *steps) {
    IrFunction *function = machine->ir;
    Selector selector = {
        .ir = function,
        .machine = machine,
        .steps = steps,
        .values = ARENA_ARRAY(machine->arena, ValueState, function->instructions.count),
        .edge_indexes = ARENA_ARRAY(machine->arena, uint32_t, function->blocks.count),
        .optimizing = level_of(function) != OPTIMIZE_NONE,
        .order = ARENA_ARRAY(machine->arena, BlockId, function->blocks.count),
    };
    bool *is_reachable = ARENA_ARRAY(machine->arena, bool, function->blocks.count);
    selector.block_count = list_in_postorder(&selector, selector.order, is_reachable);
    machine->selected = selector.values;
    create_blocks(&selector, is_reachable);
    choose_frame_shape(machine);
    return selector;
}

Value needed_result(const Selector *selector, Value value, uint32_t index) {
    for (Value next = definition(selector, value)->next;
         definition(selector, next)->opcode == IR_RESULT; next = definition(selector, next)->next)
        if (is_needed(selector, next) && definition(selector, next)->index == index)
            return next;
    return 0;
}

static void report_forbidden_call(const Selector *selector, const Instruction *call) {
    const Instruction *callee = definition(selector, callee_of(call));
    if (callee->opcode != IR_SYMBOL)
        return;
    if (call->call->error)
        report_in_function(SEVERITY_ERROR, selector->ir, selector->position,
                           "call to '%s' declared with attribute error: %s", callee->symbol->name,
                           call->call->error);
    if (call->call->warning)
        report_in_function(SEVERITY_WARNING, selector->ir, selector->position,
                           "call to '%s' declared with attribute warning: %s", callee->symbol->name,
                           call->call->warning);
}

// False if the instruction is left to the back end.
static bool select_shared(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    switch (instruction->opcode) {
    case IR_PARAMETER: // these three get their values from the entry, from a jump, and from their
                       // producer
    case IR_PHI:
    case IR_RESULT: return true;
    case IR_JUMP:
        select_phi_copies(selector);
        emit_jump(selector, successor(selector, 0));
        return true;
    case IR_SWITCH: select_switch(selector, value); return true;
    case IR_INDIRECT_JUMP: select_indirect_jump(selector, value); return true;
    case IR_TRAP: emit0(selector, MACHINE_TRAP); return true;
    case IR_UNREACHABLE: emit0(selector, MACHINE_UNREACHABLE); return true;
    case IR_CALL: report_forbidden_call(selector, instruction); return false;
    default: return false;
    }
}

Value next_to_select(Selector *selector) {
    for (Value value = definition(selector, selector->root)->previous;;
         value = definition(selector, value)->previous) {
        if (!value) {
            if (selector->blocks_begun == selector->block_count)
                return selector->root = 0;
            selector->ir_block = selector->order[selector->blocks_begun++];
            value = ir_block(selector->ir, selector->ir_block)->last;
        }
        const Instruction *instruction = definition(selector, value);
        if (!is_needed(selector, value) && !has_effect(instruction) &&
            !needed_result(selector, value, 0))
            continue;
        selector->root = value;
        selector->position = instruction->position;
        selector->block = selector->machine->blocks_by_ir[selector->ir_block];
        selector->cursor = selector->block->first;
        if (!select_shared(selector, value))
            return value;
    }
}
