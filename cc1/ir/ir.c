// The tables that describe the IR, and making and linking the parts of a function.
#include "cc1/ir/ir.h"

#include "cc1/ir/notes.h"

const uint16_t ir_opcode_properties[IR_OPCODE_COUNT] = {
#define OPCODE(id, name, signature, properties) properties,
#include "cc1/ir/opcodes.def"
#undef OPCODE
};

const char *const ir_opcode_names[IR_OPCODE_COUNT] = {
#define OPCODE(id, name, signature, properties) name,
#include "cc1/ir/opcodes.def" // NOLINT(readability-duplicate-include)
#undef OPCODE
};

const uint8_t ir_type_sizes[IR_TYPE_COUNT] = {
#define IR_TYPE(id, name, size, properties) size,
#include "cc1/ir/types.def"
#undef IR_TYPE
};

const uint8_t ir_type_properties[IR_TYPE_COUNT] = {
#define IR_TYPE(id, name, size, properties) properties,
#include "cc1/ir/types.def" // NOLINT(readability-duplicate-include)
#undef IR_TYPE
};

const ConditionRow ir_conditions[IR_CONDITION_COUNT] = {
#define CONDITION(id, name, opposite, swapped, without_sign, kind)                                 \
    {IF_##opposite, IF_##swapped, IF_##without_sign, kind},
#include "cc1/ir/conditions.def"
#undef CONDITION
};

uint32_t switch_successor(const IrSwitch *table, int64_t value) {
    uint32_t first = 0, end = table->count;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (value < table->cases[middle].low)
            end = middle;
        else if (value > table->cases[middle].high)
            first = middle + 1;
        else
            return table->cases[middle].successor;
    }
    return 0;
}

void ir_function_reset(IrFunction *function, IrSymbol *symbol) {
    arena_reset(&function->arena);
    ir_free_notes(function);
    *function =
        (IrFunction){.symbol = symbol,
                     .settings = &options.file_settings,
                     .pointer_type = ir_integer_of_size(target_pointer_size(options.target)),
                     .arena = function->arena,
                     .instructions = function->instructions,
                     .blocks = function->blocks,
                     .slots = function->slots,
                     .parameters = function->parameters,
                     .positions = function->positions,
                     .scopes = function->scopes,
                     .variables = function->variables};
    VECTOR_ZERO(function->instructions, 1);
    VECTOR_ZERO(function->blocks, 1);
    VECTOR_ZERO(function->slots, 1);
    VECTOR_ZERO(function->positions, 1);
    VECTOR_ZERO(function->scopes, 1);
    function->parameters.count = function->variables.count = 0;
}

void ir_function_free(IrFunction *function) {
    arena_release(&function->arena);
    ir_free_notes(function);
    VECTOR_FREE(function->instructions);
    VECTOR_FREE(function->blocks);
    VECTOR_FREE(function->slots);
    VECTOR_FREE(function->parameters);
    VECTOR_FREE(function->positions);
    VECTOR_FREE(function->scopes);
    VECTOR_FREE(function->variables);
}

Value ir_new_instruction(IrFunction *function, Opcode opcode, IrType type, uint32_t operand_count) {
    VECTOR_PUSH(function->instructions,
                (Instruction){.opcode = opcode, .type = type, .operand_count = operand_count});
    if (operand_count > IR_INLINE_OPERANDS)
        VECTOR_LAST(function->instructions).many =
            ARENA_ARRAY(&function->arena, Value, operand_count);
    return function->instructions.count - 1;
}

void ir_insert(IrFunction *function, Value value, BlockId block_id, Value before) {
    Block *block = ir_block(function, block_id);
    Instruction *instruction = ir_at(function, value);
    Value *backward = before ? &ir_at(function, before)->previous : &block->last;
    Value *forward = *backward ? &ir_at(function, *backward)->next : &block->first;
    instruction->block = block_id;
    instruction->previous = *backward;
    instruction->next = before;
    *backward = *forward = value;
}

// The instruction keeps its `next`, so that a loop over the block can go on from it.
void ir_unlink(IrFunction *function, Value value) {
    if (UNLIKELY(function->notes))
        notes_unlink(function, value);
    Instruction *instruction = ir_at(function, value);
    Block *block = ir_block(function, instruction->block);
    Value previous = instruction->previous, next = instruction->next;
    *(previous ? &ir_at(function, previous)->next : &block->first) = next;
    *(next ? &ir_at(function, next)->previous : &block->last) = previous;
    instruction->block = 0;
}

BlockId ir_new_block(IrFunction *function) {
    VECTOR_PUSH(function->blocks, (Block){0});
    return function->blocks.count - 1;
}

void ir_place_block(IrFunction *function, BlockId id, BlockId after) {
    Block *block = ir_block(function, id);
    assert(!block->is_placed);
    BlockId *forward = after ? &ir_block(function, after)->next : &function->first_block;
    BlockId *backward = *forward ? &ir_block(function, *forward)->previous : &function->last_block;
    block->previous = after;
    block->next = *forward;
    block->is_placed = true;
    *forward = *backward = id;
}

// The block keeps its `next`, so that a loop over the function can go on from it.
void ir_unplace_block(IrFunction *function, BlockId id) {
    Block *block = ir_block(function, id);
    BlockId previous = block->previous, next = block->next;
    *(previous ? &ir_block(function, previous)->next : &function->first_block) = next;
    *(next ? &ir_block(function, next)->previous : &function->last_block) = previous;
    block->is_placed = false;
}

void ir_set_successors(IrFunction *function, BlockId id, const BlockId *targets, uint32_t count) {
    Block *block = ir_block(function, id);
    block->successors = ARENA_ARRAY(&function->arena, BlockId, count);
    block->successor_count = count;
    for (uint32_t i = 0; i < count; i++)
        block->successors[i] = targets[i];
}

IrCall *ir_new_call(IrFunction *function) {
    IrCall *call = ARENA_NEW(&function->arena, IrCall);
    call->convention = default_convention(&function->settings->features);
    return call;
}

SlotId ir_new_slot(IrFunction *function, uint64_t size, uint32_t alignment) {
    VECTOR_PUSH(function->slots, (Slot){.size = size, .alignment = alignment});
    return function->slots.count - 1;
}

Value ir_constant(IrFunction *function, IrType type, uint64_t bits) {
    Value value = ir_new_instruction(function, IR_CONSTANT, type, 0);
    ir_at(function, value)->integer = ir_wrap(type, bits);
    return value;
}

Value ir_wide_constant(IrFunction *function, IrType type, IrWide bits) {
    Value value = ir_new_instruction(function, IR_CONSTANT, type, 0);
    ir_at(function, value)->wide = arena_copy(&function->arena, &bits, sizeof bits);
    return value;
}

Value ir_symbol_address(IrFunction *function, IrSymbol *symbol) {
    Value value = ir_new_instruction(function, IR_SYMBOL, function->pointer_type, 0);
    ir_at(function, value)->symbol = symbol;
    return value;
}

Value ir_slot_address(IrFunction *function, SlotId slot) {
    Value value = ir_new_instruction(function, IR_SLOT, function->pointer_type, 0);
    ir_at(function, value)->slot = slot;
    return value;
}

IrSymbol *ir_block_label(IrFunction *function, BlockId id) {
    Block *block = ir_block(function, id);
    if (!block->label)
        block->label = ir_new_private_symbol(".LA");
    return block->label;
}

Value ir_label_address(IrFunction *function, BlockId block) {
    ir_block_label(function, block);
    Value value = ir_new_instruction(function, IR_LABEL, function->pointer_type, 0);
    ir_at(function, value)->label = block;
    return value;
}
