// The callee's side of a call: parameters, variable arguments, the stack guard, and returning.
#include "cc1/x86/select/selector.h"

enum { GUARD_PLACE = 5 }; // of the canary, among the words of the thread's control block

static Operand incoming(uint64_t offset, unsigned size) {
    return displaced(at_symbol(ANCHOR_INCOMING, NULL, 0), (int64_t)offset, size);
}

static Operand canary(void) {
    return displaced(at_symbol(ANCHOR_THREAD, NULL, 0), GUARD_PLACE * word_size(), word_size());
}

// Where the next parameter arrives.
static Operand place_parameter(const IrFunction *function, ArgumentSpace *space,
                               IrParameter parameter) {
    const Slot *slot = &function->slots.items[parameter.slot];
    IrBlockArgument block = {0};
    if (parameter.type == IR_VOID)
        block = (IrBlockArgument){slot->size, MAX(slot->alignment, 1)};
    ArgumentPlace place =
        abi_of(function->convention)->place_argument(space, parameter.type, block);
    unsigned size = ir_size(parameter.type);
    return place.reg ? in_register(place.reg, size) : incoming(place.offset, size);
}

void place_parameters(Selector *selector) {
    IrFunction *function = selector->ir;
    Entry *entry = selector->entry;
    selector->machine->arrivals = entry->arrivals =
        ARENA_ARRAY(selector->machine->arena, Operand, function->parameters.count);
    if (needs_pairs())
        entry->high_arrivals =
            ARENA_ARRAY(selector->machine->arena, Operand, function->parameters.count);
    selector->entry->parameters.convention = function->convention;
    for (size_t i = 0; i < function->parameters.count; i++) {
        IrParameter parameter = function->parameters.items[i];
        bool is_pair = parameter.type == IR_I64 && needs_pairs();
        parameter.type = is_pair ? IR_I32 : parameter.type;
        entry->arrivals[i] = place_parameter(function, &entry->parameters, parameter);
        if (is_pair)
            entry->high_arrivals[i] = place_parameter(function, &entry->parameters, parameter);
        if (parameter.type == IR_VOID)
            selector->machine->places.items[parameter.slot].from_frame_address =
                entry->arrivals[i].integer;
    }
    check_argument_space(selector, &selector->entry->parameters);
    if (is_i386())
        leave_parameters_in_place(selector);
    if (function->has_stack_guard)
        selector->machine->guard_slot = ir_new_slot(function, word_size(), word_size());
}

static void save_unnamed_registers(Selector *selector) {
    Operand area = at_slot(selector->entry->register_save_area, 0);
    for (unsigned i = selector->entry->parameters.integer_registers; i < INTEGER_ARGUMENT_REGISTERS;
         i++)
        emit_move(selector, displaced(area, EIGHTBYTE * i, EIGHTBYTE),
                  in_register(integer_argument_registers[i], EIGHTBYTE));
    if (!may_use_sse(selector))
        return;
    for (unsigned i = selector->entry->parameters.floating_registers; i < SSE_ARGUMENT_REGISTERS;
         i++)
        emit_move(selector, displaced(area, VA_INTEGER_AREA_END + SSE_SIZE * i, SSE_SIZE),
                  in_register(XMM0 + i, SSE_SIZE));
}

// In Microsoft's convention they go to the room that the caller left, next to the other arguments.
static void fill_shadow_space(Selector *selector) {
    for (uint64_t i = selector->entry->parameters.stack / EIGHTBYTE;
         i < MICROSOFT_ARGUMENT_REGISTERS; i++)
        emit_move(selector, incoming(EIGHTBYTE * i, EIGHTBYTE),
                  in_register(microsoft_argument_registers[i], EIGHTBYTE));
}

static void receive_parameters(Selector *selector, OperandKind kind) {
    FOR_EACH_INSTRUCTION (value, selector->ir, selector->ir_block) {
        const Instruction *parameter = definition(selector, value);
        if (parameter->opcode != IR_PARAMETER || !is_needed(selector, value))
            continue;
        Operand arrival = *arrival_of(selector, parameter);
        if (arrival.kind != kind)
            continue;
        if (lives_in_slot(selector, parameter->type))
            fill_home_slot(selector, value, arrival);
        else
            emit_move(selector, result_register(selector, value), arrival);
    }
}

// Selected last, when it is known which parameters are used.
void select_entry(Selector *selector) {
    selector->ir_block = selector->ir->first_block;
    selector->block = selector->machine->first_block;
    selector->cursor = selector->block->first;
    selector->position = 0;
    if (selector->entry->register_save_area)
        save_unnamed_registers(selector);
    if (selector->entry->needs_shadow_space)
        fill_shadow_space(selector);
    receive_parameters(selector, OPERAND_REGISTER);
    receive_parameters(selector, OPERAND_MEMORY);
    if (selector->machine->guard_slot) {
        Operand guard = new_word(selector);
        emit_move(selector, guard, canary());
        emit_move(selector, at_slot(selector->machine->guard_slot, word_size()), guard);
    }
}

static void store_address(Selector *selector, Operand to, Operand memory) {
    Operand address = new_word(selector);
    emit2(selector, X86_LEA, address, memory);
    emit_move(selector, to, address);
}

void select_va_start(Selector *selector, Value value) {
    const ArgumentSpace *named = &selector->entry->parameters;
    Operand list = use_address(selector, operand_of(definition(selector, value)), 0);
    if (is_i386() || selector->ir->convention == CONVENTION_MICROSOFT) { // the list is a pointer
        selector->entry->needs_shadow_space = !is_i386();
        store_address(selector, resized(list, word_size()), incoming(named->stack, 0));
        return;
    }
    if (!selector->entry->register_save_area)
        selector->entry->register_save_area = ir_new_slot(selector->ir, VA_SSE_AREA_END, SSE_SIZE);
    emit_move(selector, displaced(list, VA_INTEGER_OFFSET, 4),
              immediate(EIGHTBYTE * named->integer_registers));
    emit_move(selector, displaced(list, VA_SSE_OFFSET, 4),
              immediate(VA_INTEGER_AREA_END + SSE_SIZE * named->floating_registers));
    store_address(selector, displaced(list, VA_STACK_AREA, 8), incoming(named->stack, 0));
    store_address(selector, displaced(list, VA_REGISTER_AREA, 8),
                  at_slot(selector->entry->register_save_area, 0));
}

// A caller that passes or gets wide vectors expects the upper halves of the registers to be in use.
static void emit_return(Selector *selector) {
    const Instruction *exit = definition(selector, selector->root);
    bool is_wide = exit->operand_count && is_wide_vector(type_of(selector, operand_of(exit)));
    for (size_t i = 0; i < selector->ir->parameters.count; i++)
        is_wide |= is_wide_vector(selector->ir->parameters.items[i].type);
    int64_t popped = (int64_t)popped_bytes(&selector->entry->parameters);
    if (popped > UINT16_MAX)
        refuse_on_i386(selector, "popping 64 KiB or more of arguments");
    MachineInstruction *last = popped ? emit1(selector, MACHINE_RETURN, immediate(popped))
                                      : emit0(selector, MACHINE_RETURN);
    last->condition = is_wide ? TAKES_WIDE_VECTORS : 0;
}

// %rcx is free here: it carries no result.
static void check_guard(Selector *selector) {
    MachineBlock *failure = machine_new_block(selector->machine, selector->block);
    failure->frequency = 0;
    emit_move(selector, in_whole(RCX), at_slot(selector->machine->guard_slot, word_size()));
    emit2(selector, X86_SUB, in_whole(RCX), canary());
    emit_jump_if(selector, CC_NE, failure);
    emit_return(selector);
    continue_in(selector, failure);
    IrSymbol *handler = ir_runtime_function("__stack_chk_fail");
    emit1(selector, X86_CALL, (Operand){.kind = OPERAND_FUNCTION, .symbol = handler});
    emit0(selector, MACHINE_UNREACHABLE);
    selector->machine->makes_calls = true;
}

// Every return jumps to one block, at the function's closing brace. It follows the last return,
// or when optimising the most frequent one.
static MachineBlock *exit_block(Selector *selector) {
    IrFunction *function = selector->ir;
    if (selector->machine->exit)
        return selector->machine->exit;
    MachineBlock *after = NULL;
    FOR_EACH_BLOCK (id, function) {
        MachineBlock *block = selector->machine->blocks_by_ir[id];
        const Instruction *last = ir_at(function, ir_block(function, id)->last);
        if (block && last->opcode == IR_RETURN && !is_tail_call(selector, last->previous) &&
            (!after || block->frequency >= after->frequency))
            after = block;
    }
    Selector inside = *selector;
    selector->machine->exit = machine_new_block(selector->machine, after);
    selector->machine->exit->lacks_frame = false;
    VECTOR_PUSH(function->positions, (Position){.location = function->end_location});
    inside.position = function->positions.count - 1;
    continue_in(&inside, selector->machine->exit);
    if (selector->machine->guard_slot)
        check_guard(&inside);
    else
        emit_return(&inside);
    return selector->machine->exit;
}

void select_return(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    if (is_tail_call(selector, instruction->previous))
        return;
    Operand results[IR_MOST_RESULTS];
    RegisterSet used = 0;
    for (uint32_t i = instruction->operand_count; i--;) {
        if (returns_on_x87_stack(type_of(selector, ir_operands(instruction)[i])))
            x87_push(selector, ir_operands(instruction)[i]);
        else
            results[i] = use_register_or_immediate(selector, ir_operands(instruction)[i]);
    }
    const Abi *abi = abi_of(selector->ir->convention);
    ArgumentSpace space = {0};
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrType type = type_of(selector, ir_operands(instruction)[i]);
        if (!returns_on_x87_stack(type)) {
            Register reg = abi->place_result(&space, type);
            emit_move(selector, in_register(reg, ir_size(type)), results[i]);
            used |= REGISTER_BIT(reg);
        }
    }
    emit_jump(selector, exit_block(selector))->reads = used;
}
