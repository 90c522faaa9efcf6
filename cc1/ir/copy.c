// Blocks and instructions are copied first, and operands translated afterwards, because a phi may
// name a value that comes later.
#include "cc1/ir/copy.h"

#include "cc1/ir/copy_notes.h"
#include "cc1/ir/edit.h"

static const char *copy_string(Arena *arena, const char *string) {
    return string ? arena_copy(arena, string, strlen(string)) : NULL;
}

static IrCall *copy_call(Arena *arena, const IrCall *call, uint32_t argument_count) {
    IrCall *copy = ARENA_NEW(arena, IrCall);
    *copy = *call;
    if (call->blocks)
        copy->blocks = arena_copy(arena, call->blocks, argument_count * sizeof *call->blocks);
    if (call->loose_count)
        copy->loose = arena_copy(arena, call->loose, call->loose_count * sizeof *call->loose);
    copy->error = copy_string(arena, call->error);
    copy->warning = copy_string(arena, call->warning);
    return copy;
}

static IrSwitch *copy_table(Arena *arena, const IrSwitch *table) {
    IrSwitch *copy = ARENA_NEW(arena, IrSwitch);
    *copy = *table;
    copy->cases = arena_copy(arena, table->cases, table->count * sizeof *table->cases);
    return copy;
}

static IrAsm *copy_assembly(Arena *arena, const IrAsm *assembly) {
    IrAsm *copy = arena_copy(arena, assembly, sizeof *assembly);
    copy->text = copy_string(arena, assembly->text);
    copy->operands = arena_copy(arena, copy->operands, copy->operand_count * sizeof(IrAsmOperand));
    for (uint32_t i = 0; i < copy->operand_count; i++) {
        const char *name = assembly->operands[i].register_name;
        uint32_t first = 0; // the operands of one variable must still share their name
        while (assembly->operands[first].register_name != name)
            first++;
        copy->operands[i].register_name =
            first < i ? copy->operands[first].register_name : copy_string(arena, name);
        copy->operands[i].constraint = copy_string(arena, assembly->operands[i].constraint);
    }
    return copy;
}

void ir_copy_details(Arena *arena, Instruction *copy) {
    if (copy->operand_count > IR_INLINE_OPERANDS)
        copy->many = memcpy(ARENA_ARRAY(arena, Value, ir_room_for(copy->operand_count)), copy->many,
                            copy->operand_count * sizeof(Value));
    if (copy->opcode == IR_CALL)
        copy->call = copy_call(arena, copy->call, copy->operand_count - 1);
    else if (copy->opcode == IR_SWITCH)
        copy->table = copy_table(arena, copy->table);
    else if (copy->opcode == IR_ASM || copy->opcode == IR_ASM_GOTO)
        copy->assembly = copy_assembly(arena, copy->assembly);
    else if (copy->opcode == IR_CONSTANT && ir_is_wide(copy->type) && !ir_is_vector(copy->type))
        copy->wide = arena_copy(arena, copy->wide, sizeof *copy->wide);
}

Value ir_clone_instruction(IrFunction *to, const IrFunction *from, Value value) {
    VECTOR_PUSH(to->instructions, *ir_at(from, value)); // which makes room before it reads
    Instruction *copy = &VECTOR_LAST(to->instructions);
    copy->block = 0;
    if (ir_may_have_details(copy))
        ir_copy_details(&to->arena, copy);
    return to->instructions.count - 1;
}

Copier ir_begin_copy(IrFunction *to, const IrFunction *from, Arena *scratch) {
    return (Copier){to,
                    from,
                    scratch,
                    ARENA_ARRAY(scratch, Value, from->instructions.count),
                    ARENA_ARRAY(scratch, BlockId, from->blocks.count),
                    ARENA_ARRAY(scratch, SlotId, from->slots.count),
                    .positions = ARENA_ARRAY(scratch, uint32_t, from->positions.count)};
}

SlotId ir_copy_slot(Copier *copier, SlotId slot) {
    if (!copier->slots[slot]) {
        copier->slots[slot] = copier->to->slots.count;
        VECTOR_PUSH(copier->to->slots, copier->from->slots.items[slot]);
    }
    return copier->slots[slot];
}

// The copy names a scope of the source, until copy_scopes has run. Position 0, at which parameters
// are stored, is not copied: it stays the prologue's, or becomes that of the call being inlined.
static uint32_t copy_position(Copier *copier, uint32_t position) {
    if (position && !copier->positions[position]) {
        copier->positions[position] = copier->to->positions.count;
        VECTOR_PUSH(copier->to->positions, copier->from->positions.items[position]);
    }
    return copier->positions[position];
}

// Only a value that belongs to no block can still be missing.
static Value copy_operand(Copier *copier, Value value) {
    if (copier->values[value])
        return copier->values[value];
    Value copy = copier->values[value] = ir_clone_instruction(copier->to, copier->from, value);
    Instruction *instruction = ir_at(copier->to, copy);
    if (instruction->opcode == IR_SLOT)
        instruction->slot = ir_copy_slot(copier, instruction->slot);
    else if (instruction->opcode == IR_LABEL)
        instruction->label = copier->blocks[instruction->label];
    return copy;
}

static void copy_instructions(Copier *copier, BlockId block) {
    FOR_EACH_INSTRUCTION (value, copier->from, block) {
        if (copier->values[value])
            continue;
        Value copy = copier->values[value] = ir_clone_instruction(copier->to, copier->from, value);
        Instruction *instruction = ir_at(copier->to, copy);
        instruction->position = copy_position(copier, instruction->position);
        if (instruction->opcode == IR_BEGIN_SCOPE || instruction->opcode == IR_END_SCOPE)
            instruction->slot = ir_copy_slot(copier, instruction->slot);
        ir_insert(copier->to, copy, copier->blocks[block], 0);
    }
}

static void copy_edges(Copier *copier, BlockId id) {
    const Block *block = ir_block(copier->from, id);
    Block *copy = ir_block(copier->to, copier->blocks[id]);
    ir_reserve_edges(copier->to, copier->blocks[id], block->successor_count);
    if (block->counts)
        ir_set_counts(copier->to, copier->blocks[id], block->counts);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        copy->successors[i] = copier->blocks[block->successors[i]];
        copy->arrivals[i] = block->arrivals[i];
    }
    size_t room = ir_room_for(block->predecessor_count);
    copy->predecessor_count = block->predecessor_count;
    copy->predecessors = ARENA_ARRAY(&copier->to->arena, BlockId, 2 * room);
    copy->departures = copy->predecessors + room;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        copy->predecessors[i] = copier->blocks[block->predecessors[i]];
        copy->departures[i] = block->departures[i];
    }
}

static void translate_operands(Copier *copier, BlockId copy) {
    FOR_EACH_INSTRUCTION (value, copier->to, copy) {
        for (uint32_t i = 0; i < ir_at(copier->to, value)->operand_count; i++) {
            Value operand = copy_operand(copier, ir_operands(ir_at(copier->to, value))[i]);
            ir_operands(ir_at(copier->to, value))[i] = operand;
        }
    }
}

// Copies the scopes that still hold code, with their variables and the notes.
static void copy_scopes(Copier *copier, size_t first_position, uint32_t outermost) {
    const IrFunction *from = copier->from;
    IrFunction *to = copier->to;
    bool *is_used = ARENA_ARRAY(copier->scratch, bool, from->scopes.count);
    uint32_t *scopes = ARENA_ARRAY(copier->scratch, uint32_t, from->scopes.count);
    is_used[0] = true;
    scopes[0] = outermost;
    for (size_t i = first_position; i < to->positions.count; i++)
        is_used[to->positions.items[i].scope] = true;
    for (size_t i = from->scopes.count; --i;)
        is_used[from->scopes.items[i].parent] |= is_used[i];
    for (size_t i = 1; i < from->scopes.count; i++) {
        if (!is_used[i])
            continue;
        scopes[i] = to->scopes.count;
        VECTOR_PUSH(to->scopes, from->scopes.items[i]);
        VECTOR_LAST(to->scopes).parent = scopes[from->scopes.items[i].parent];
    }
    for (size_t i = first_position; i < to->positions.count; i++)
        to->positions.items[i].scope = scopes[to->positions.items[i].scope];
    uint32_t *variables = ARENA_ARRAY(copier->scratch, uint32_t, from->variables.count);
    for (size_t i = 0; i < from->variables.count; i++) {
        IrVariable variable = from->variables.items[i];
        if (!is_used[variable.scope])
            continue;
        VECTOR_PUSH(to->variables, (IrVariable){variable.description, scopes[variable.scope],
                                                .slot = copier->slots[variable.slot]});
        variables[i] = to->variables.count;
    }
    if (!from->notes)
        return;
    for (size_t i = 0; i < from->scopes.count; i++)
        scopes[i] += is_used[i];
    ir_copy_notes(copier, scopes, variables);
}

void ir_copy_body(Copier *copier, BlockId after, uint32_t scope) {
    size_t first_position = copier->to->positions.count;
    assert(!copier->from->has_replacements);
    for (uint32_t i = 1; copier->keeps_numbers && i < copier->from->positions.count; i++)
        copy_position(copier, i);
    FOR_EACH_BLOCK (block, copier->from) {
        after = copier->blocks[block] = ir_new_block_after(copier->to, after);
        ir_block(copier->to, after)->label = ir_block(copier->from, block)->label;
        copy_instructions(copier, block);
    }
    FOR_EACH_BLOCK (block, copier->from) {
        copy_edges(copier, block);
        translate_operands(copier, copier->blocks[block]);
    }
    copy_scopes(copier, first_position, scope);
}

// Forgets memory that belongs to another vector, and begins with the unused item 0.
#define RESTART(vector, zero) (memset(&(vector), 0, sizeof(vector)), VECTOR_PUSH(vector, zero))

void ir_copy_function(IrFunction *to, const IrFunction *from, Arena *scratch) {
    IrFunction empty = *to;
    *to = *from;
    to->arena = empty.arena;
    to->parameters = empty.parameters;
    to->variables = empty.variables;
    to->first_block = to->last_block = 0;
    if (from->notes)
        ir_begin_notes(to);
    RESTART(to->instructions, (Instruction){0});
    RESTART(to->blocks, (Block){0});
    RESTART(to->slots, (Slot){0});
    RESTART(to->positions, from->positions.items[0]);
    RESTART(to->scopes, from->scopes.items[0]);

    Copier copier = ir_begin_copy(to, from, scratch);
    copier.keeps_numbers = level_of(from) == OPTIMIZE_NONE;
    for (SlotId slot = 1; copier.keeps_numbers && slot < from->slots.count; slot++)
        ir_copy_slot(&copier, slot);
    for (size_t i = 0; i < from->parameters.count; i++) {
        IrParameter parameter = from->parameters.items[i];
        if (parameter.slot)
            parameter.slot = ir_copy_slot(&copier, parameter.slot);
        VECTOR_PUSH(to->parameters, parameter);
    }
    ir_copy_body(&copier, 0, 0);
}

IrData *ir_copy_data(Arena *arena, const IrData *original) {
    IrData *data = arena_copy(arena, original, sizeof *original);
    data->pieces = arena_copy(arena, data->pieces, data->piece_count * sizeof *data->pieces);
    for (IrPiece *piece = data->pieces; piece < data->pieces + data->piece_count; piece++)
        if (piece->kind == PIECE_BYTES)
            piece->bytes = arena_copy(arena, piece->bytes, piece->size);
    return data;
}
