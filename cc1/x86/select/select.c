// Instruction selection: the order of the work, and which file deals with which opcode.
#include "cc1/ir/report.h"
#include "cc1/x86/passes.h"
#include "cc1/x86/select/selector.h"

static bool has_effect(const Instruction *instruction) {
    return ir_has(instruction, OP_WRITES | OP_TERMINATOR) ||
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

static void survey_block(Selector *selector, BlockId block) {
    uint32_t epoch = 0;
    FOR_EACH_INSTRUCTION (value, selector->ir, block) {
        const Instruction *instruction = definition(selector, value);
        const Value *operands = ir_operands(instruction);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            selector->values[operands[i]].uses++;
        selector->values[value].epoch = epoch;
        epoch += has_effect(instruction);
        note_frame_needs(selector->machine, instruction);
    }
}

static void choose_frame_shape(MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    for (SlotId id = 1; id < function->slots.count; id++) {
        const Slot *slot = &function->slots.items[id];
        if (!slot->is_dead && !slot->is_parameter)
            machine->frame_alignment = MAX(machine->frame_alignment, slot->alignment);
    }
    bool is_realigned = machine->frame_alignment > STACK_ALIGNMENT;
    machine->has_frame_pointer |= !is_allowed(function, MAY_OMIT_FRAME_POINTER) || is_realigned ||
                                  machine->moves_stack_pointer;
    machine->allocatable = (INTEGER_REGISTERS | SSE_REGISTERS) & ~REGISTER_BIT(RSP);
    if (machine->has_frame_pointer)
        machine->allocatable &= ~REGISTER_BIT(RBP);
    if (is_realigned && machine->moves_stack_pointer)
        machine->allocatable &= ~REGISTER_BIT(LOCALS_POINTER);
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
        last->frequency = block->frequency;
        continue_in(selector, last);
        if (is_reachable[id])
            survey_block(selector, id);
        else
            emit0(selector, X86_UD2);
    }
}

// Arithmetic and conversions go to the unit of the processor that their types belong to.
static void select_computation(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    IrType type = instruction->type, source_type = type_of(selector, instruction->few[0]);
    if (type == IR_F80 || source_type == IR_F80)
        select_x87(selector, value);
    else if (instruction->opcode == IR_COPY)
        move_value(selector, result_register(selector, value), instruction->few[0]);
    else if (is_sse(type) || is_sse(source_type))
        select_sse(selector, value);
    else if (type != source_type)
        select_integer_conversion(selector, value);
    else
        select_integer(selector, value);
}

static void select_instruction(Selector *selector, Value value) {
    switch (definition(selector, value)->opcode) {
    case IR_PARAMETER: // see select_entry
    case IR_PHI:       // see select_phi_copies
    case IR_RESULT: break;
    case IR_COMPARE: select_compare(selector, value); break;
    case IR_SELECT: select_choice(selector, value); break;
    case IR_LOAD: select_load(selector, value); break;
    case IR_STORE: select_store(selector, definition(selector, value)); break;
    case IR_PREFETCH: select_prefetch(selector, value); break;
    case IR_COPY_MEMORY: select_copy_memory(selector, value); break;
    case IR_ZERO_MEMORY: select_zero_memory(selector, value); break;
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE: select_atomic(selector, value); break;
    case IR_ALLOCATE:
    case IR_SAVE_STACK:
    case IR_RESTORE_STACK:
    case IR_FRAME_ADDRESS: select_stack_operation(selector, value); break;
    case IR_VA_START: select_va_start(selector, value); break;
    case IR_CALL: select_call(selector, value); break;
    case IR_ASM:
    case IR_ASM_GOTO: select_asm(selector, value); break;
    case IR_JUMP:
        select_phi_copies(selector);
        emit1(selector, X86_JMP, to_block(successor(selector, 0)));
        break;
    case IR_BRANCH: select_branch(selector, value); break;
    case IR_SWITCH: select_switch(selector, value); break;
    case IR_INDIRECT_JUMP: select_indirect_jump(selector, value); break;
    case IR_RETURN: select_return(selector, value); break;
    case IR_TRAP: emit0(selector, X86_UD2); break;
    case IR_UNREACHABLE: emit0(selector, X86_UNREACHABLE); break;
    default: select_computation(selector, value); break;
    }
}

static void select_block(Selector *selector, BlockId id) {
    MachineBlock *block = selector->machine->blocks_by_ir[id];
    selector->ir_block = id;
    for (Value value = ir_block(selector->ir, id)->last; value;
         value = definition(selector, value)->previous) {
        const Instruction *instruction = definition(selector, value);
        if (!is_needed(selector, value) && !has_effect(instruction) &&
            !needed_result(selector, value, 0))
            continue;
        selector->root = value;
        selector->position = instruction->position;
        selector->block = block;
        selector->cursor = block->first;
        select_instruction(selector, value);
    }
}

// The name of the registers that the type needs, if the function must leave them alone; or NULL.
static const char *forbidden_registers(const IrFunction *function, IrType type) {
    if (is_sse(type) && !settings_have(function->settings, FEATURE_SSE))
        return "SSE";
    return type == IR_F80 && !settings_have(function->settings, FEATURE_X87) ? "x87" : NULL;
}

static void check_register_kinds(const Selector *selector, BlockId block) {
    const IrFunction *function = selector->ir;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        const char *kind = forbidden_registers(function, instruction->type);
        for (uint32_t i = 0; !kind && i < instruction->operand_count; i++)
            kind = forbidden_registers(function, type_of(selector, ir_operands(instruction)[i]));
        if (kind && !diag_error_count)
            report_in_function(
                SEVERITY_ERROR, function, instruction->position,
                "this needs the %s registers, which general-regs-only or an option such as -mno-sse forbids in '%s'",
                kind, function->symbol->name);
    }
}

static void reset(MachineFunction *machine, IrFunction *function) {
    arena_reset(machine->arena);
    *machine = (MachineFunction){.ir = function,
                                 .arena = machine->arena,
                                 .registers = machine->registers,
                                 .places = machine->places,
                                 .frame_alignment = STACK_ALIGNMENT};
    machine->blocks_by_ir = ARENA_ARRAY(machine->arena, MachineBlock *, function->blocks.count);
    VECTOR_ZERO(machine->registers, FIRST_VIRTUAL);
    VECTOR_ZERO(machine->places, function->slots.count);
}

void select_instructions(MachineFunction *machine, IrFunction *function) {
    reset(machine, function);
    Selector selector = {
        .ir = function,
        .machine = machine,
        .values = ARENA_ARRAY(machine->arena, ValueState, function->instructions.count),
        .edge_indexes = ARENA_ARRAY(machine->arena, uint32_t, function->blocks.count),
        .optimizing = level_of(function) != OPTIMIZE_NONE,
    };
    BlockId *order = ARENA_ARRAY(machine->arena, BlockId, function->blocks.count);
    bool *is_reachable = ARENA_ARRAY(machine->arena, bool, function->blocks.count);
    uint32_t count = list_in_postorder(&selector, order, is_reachable);
    create_blocks(&selector, is_reachable);
    choose_frame_shape(machine);
    place_parameters(&selector);
    for (uint32_t i = 0; i < count && ~function->settings->features.chosen & BASELINE_FEATURES; i++)
        check_register_kinds(&selector, order[i]);
    for (uint32_t i = 0; i < count; i++)
        select_block(&selector, order[i]);
    select_entry(&selector);
}
