// The optimiser keeps no record of which value is which variable. But a parameter is known to be
// in its argument register on entry, and if the source never changes it, then every copy of that
// register is the parameter too, until it is overwritten. Following the copies through the finished
// machine code needs nothing from the passes before, and so cannot be misled by them.
#include "cc1/debug/parameters.h"

// The register whose low `size` bytes the instruction copies to its destination, if it does that.
static Register copied_register(const MachineInstruction *instruction, uint64_t size) {
    if (!machine_has(instruction, MOVES | EXTENDS))
        return NO_REGISTER;
    const Operand *to = &instruction->operands[0], *from = &instruction->operands[1];
    bool is_copy = to->kind == OPERAND_REGISTER && from->kind == OPERAND_REGISTER;
    return is_copy && from->size >= size ? from->real[0] : NO_REGISTER;
}

// A parameter that the source changes is known only until the body begins.
static void apply(const ParameterTracker *tracker, Holders *holders,
                  const MachineInstruction *instruction) {
    RegisterSet written = written_registers(instruction);
    for (unsigned i = 0; i < tracker->count; i++) {
        const DebugVariable *parameter = tracker->parameters[i].variable->description;
        Register source = copied_register(instruction, parameter->type->size);
        if (parameter->is_changed && instruction->position)
            holders->of[i] = 0;
        else if (holders->of[i] & REGISTER_BIT(source))
            holders->of[i] |= written;
        else
            holders->of[i] &= ~written;
    }
}

// ---- What holds on entry to each block: whatever holds on every way there

typedef struct Flow {
    ParameterTracker *tracker;
    Holders holders;
    VECTOR(const MachineBlock *) pending;
} Flow;

static void flow_into(MachineBlock **target, void *context) {
    Flow *flow = context;
    Holders *entry = &flow->tracker->at_block[(*target)->index];
    bool has_changed = !entry->is_reached;
    if (!entry->is_reached)
        *entry = flow->holders;
    for (unsigned i = 0; i < flow->tracker->count; i++) {
        has_changed |= (entry->of[i] & ~flow->holders.of[i]) != 0;
        entry->of[i] &= flow->holders.of[i];
    }
    if (has_changed)
        VECTOR_PUSH(flow->pending, *target);
}

static void solve(ParameterTracker *tracker, const MachineFunction *function, Holders on_entry) {
    Flow flow = {tracker, .holders = on_entry};
    MachineBlock *next = function->first_block;
    flow_into(&next, &flow);
    while (flow.pending.count) {
        const MachineBlock *block = VECTOR_POP(flow.pending);
        flow.holders = tracker->at_block[block->index];
        for (MachineInstruction *at = block->first; at; at = at->next) {
            apply(tracker, &flow.holders, at);
            machine_visit_jump(at, flow_into, &flow);
        }
        next = block->next;
        if (next && !(block->last && machine_has(block->last, ENDS)))
            flow_into(&next, &flow);
    }
    VECTOR_FREE(flow.pending);
}

void begin_tracking(ParameterTracker *tracker, const MachineFunction *function) {
    const IrFunction *ir = function->ir;
    Holders on_entry = {.is_reached = true};
    tracker->count = 0;
    for (size_t i = 0; i < ir->variables.count; i++) {
        const IrVariable *variable = &ir->variables.items[i];
        if (variable->scope || variable->slot || !variable->description->arrival)
            continue;
        on_entry.of[tracker->count] = REGISTER_BIT(variable->description->arrival);
        TrackedParameter *parameter = &tracker->parameters[tracker->count++];
        parameter->variable = variable;
        parameter->stays.count = 0;
        parameter->current = NO_REGISTER;
    }
    if (!tracker->count)
        return;
    tracker->at_block = ARENA_ARRAY(function->arena, Holders, function->block_count);
    solve(tracker, function, on_entry);
}

// ---- Stays

// A register that calls preserve is preferred, since the parameter is likely to stay there.
static void update_stays(ParameterTracker *tracker, bool is_after_call) {
    CodeLabel label = 0;
    for (unsigned i = 0; i < tracker->count; i++) {
        TrackedParameter *parameter = &tracker->parameters[i];
        RegisterSet holders = tracker->now.of[i];
        if (holders & target_registers.callee_saved)
            holders &= target_registers.callee_saved;
        if (holders & REGISTER_BIT(parameter->current) || (!holders && !parameter->current))
            continue;
        if (!label)
            label = place_label(tracker->dwarf);
        if (parameter->current) {
            VECTOR_LAST(parameter->stays).range.end = label;
            VECTOR_LAST(parameter->stays).ends_in_call = is_after_call;
        }
        parameter->current = first_register(holders);
        if (parameter->current)
            VECTOR_PUSH(parameter->stays, (Stay){parameter->current, .range.start = label});
    }
}

void track_block(ParameterTracker *tracker, const MachineBlock *block) {
    if (!tracker->count)
        return;
    tracker->now = tracker->at_block[block->index];
    update_stays(tracker, false);
}

void track_instruction(ParameterTracker *tracker, const MachineInstruction *instruction) {
    if (!tracker->count)
        return;
    apply(tracker, &tracker->now, instruction);
    update_stays(tracker, machine_has(instruction, CALLS));
}

void put_register_location(Dwarf *dwarf, CodeRange range, int end_shift, Register reg) {
    const char place[] = {(char)DW_OP_regx, (char)register_dwarf_number(reg)};
    put_location(dwarf, range, end_shift, (Text){place, sizeof place});
}

// A debugger looks a caller's variables up at the last byte of its call instruction.
static void put_stay(Dwarf *dwarf, Stay stay, CodeLabel function_end) {
    CodeRange range = {stay.range.start, stay.range.end ? stay.range.end : function_end};
    put_register_location(dwarf, range, stay.ends_in_call ? -1 : 0, stay.reg);
}

void add_tracked_location(ParameterTracker *tracker, const IrVariable *variable, CodeLabel end) {
    Dwarf *dwarf = tracker->dwarf;
    for (unsigned i = 0; i < tracker->count; i++) {
        const TrackedParameter *parameter = &tracker->parameters[i];
        if (parameter->variable != variable)
            continue;
        begin_location_list(dwarf);
        for (size_t k = 0; k < parameter->stays.count; k++)
            put_stay(dwarf, parameter->stays.items[k], end);
        end_list(&dwarf->location_lists);
    }
}
