// Legalising splits a wide operation into one for each register, and leaves them side by side, so
// that every part of every value would be alive at once. So the draft is put in a new order, which
// finishes one register's worth before it starts the next. Stores stay at the end.
#include "cc1/opt/vectorize/draft.h"

enum { DIVISION_WORK = 6 };

static bool is_in_draft(const Draft *draft, Value value) {
    return value >= draft->first;
}

static void use(Draft *draft, Value value);

static void use_operands(Draft *draft, Value value) {
    IrFunction *function = draft->builder.function;
    for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++)
        use(draft, ir_operands(ir_at(function, value))[i] = ir_operand(function, value, i));
}

static void use(Draft *draft, Value value) {
    if (!is_in_draft(draft, value) || draft->is_used[value - draft->first])
        return;
    draft->is_used[value - draft->first] = true;
    use_operands(draft, value);
    if (ir_at(draft->builder.function, value)->block)
        VECTOR_PUSH(draft->ordered, value);
}

void write_draft(Draft *draft, Graph *graph, uint32_t position) {
    IrFunction *function = graph->function;
    *draft = (Draft){{function, ir_new_block(function), .position = position},
                     function->instructions.count,
                     .notes = function->notes,
                     .had_replacements = function->has_replacements};
    function->notes = NULL;
    BlockId block = draft->builder.block;
    build_graph(graph, &draft->builder);
    while (legalize_block(function, block))
        continue;
    draft->is_used = ARENA_ARRAY(graph->arena, bool, function->instructions.count - draft->first);
    for (Reduction *at = graph->reductions; at < graph->reductions + graph->reduction_count; at++)
        use(draft, at->parts = ir_resolve(function, at->parts));
    FOR_EACH_INSTRUCTION (value, function, block)
        if (ir_opcode(function, value) == IR_STORE)
            use(draft, ir_operand(function, value, 1));
    FOR_EACH_INSTRUCTION (value, function, block)
        if (ir_opcode(function, value) == IR_STORE)
            use(draft, value);
}

// ---- Counting

unsigned work_of_scalar(const IrFunction *function, const Instruction *scalar) {
    switch (scalar->opcode) {
    case IR_PHI:
    case IR_JUMP:
    case IR_TRUNCATE: return 0;
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return ir_opcode(function, operand_of(scalar)) != IR_LOAD;
    case IR_ADD:
        return !(scalar->flags & IR_POINTER) &&
               (scalar->type != function->pointer_type ||
                ir_opcode(function, right_of(scalar)) != IR_CONSTANT);
    case IR_DIVIDE:
    case IR_SQUARE_ROOT: return DIVISION_WORK;
    case IR_FLOATING_SELECT: return 2;
    default: return 1;
    }
}

static unsigned work_of_instruction(const IrFunction *function, const Instruction *instruction) {
    Opcode opcode = instruction->opcode;
    if (opcode == IR_EXTRACT) // an integer must also cross to a register of another kind
        return (instruction->size != 0) + ir_is_integer(instruction->type);
    if (opcode == IR_CONCATENATE)
        return ir_opcode(function, right_of(instruction)) != IR_UNDEFINED;
    if (opcode == IR_INSERT)
        return (instruction->size != 0) +
               (ir_is_integer(ir_type_of(function, right_of(instruction))) &&
                ir_opcode(function, right_of(instruction)) != IR_LOAD) +
               (ir_type_of(function, right_of(instruction)) == IR_I8);
    if (!computes_lanes(instruction) || opcode == IR_DIVIDE || opcode == IR_SQUARE_ROOT)
        return work_of_scalar(function, instruction);
    VectorOperation operation = describe_operation(function, instruction);
    return target_costs->vector_instructions(function->settings, &operation);
}

unsigned work_of_draft(const Draft *draft, BlockId header, Arena *scratch) {
    const IrFunction *function = draft->builder.function;
    bool *varies = ARENA_ARRAY(scratch, bool, function->instructions.count - draft->first);
    unsigned work = 0;
    for (size_t i = 0; i < draft->ordered.count; i++) {
        const Instruction *instruction = ir_at(function, draft->ordered.items[i]);
        bool does = !header || !ir_has(instruction, OP_PURE);
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            Value operand = ir_operands(instruction)[j];
            const Instruction *source = ir_at(function, operand);
            does |= is_in_draft(draft, operand)
                        ? varies[operand - draft->first]
                        : source->opcode == IR_PHI && source->block == header;
            // Outside a loop, a constant has to be loaded for each use.
            work += !header && ir_is_vector(source->type) && source->opcode == IR_CONSTANT &&
                    !ir_is_filled_with(function, operand, 0);
        }
        varies[draft->ordered.items[i] - draft->first] = does;
        work += does ? work_of_instruction(function, instruction) : 0;
    }
    return work;
}

// ---- The end

static void end_draft(Draft *draft) {
    IrFunction *function = draft->builder.function;
    function->blocks.count--;
    function->notes = draft->notes;
    function->has_replacements = draft->had_replacements;
    VECTOR_FREE(draft->ordered);
}

// What was never used is wiped out, so that no later pass thinks that the function has its type.
void keep_draft(Draft *draft, const IrBuilder *where) {
    IrFunction *function = draft->builder.function;
    for (size_t i = 0; i < draft->ordered.count; i++)
        if (ir_at(function, draft->ordered.items[i])->block == draft->builder.block)
            ir_move(function, draft->ordered.items[i], where->block, where->before);
    for (Value value = draft->first; value < function->instructions.count; value++) {
        if (draft->is_used[value - draft->first])
            continue;
        if (ir_opcode(function, value) != IR_NOTHING)
            ir_delete(function, value);
        *ir_at(function, value) = (Instruction){.opcode = IR_NOTHING};
    }
    end_draft(draft);
}

void drop_draft(Draft *draft) {
    IrFunction *function = draft->builder.function;
    for (Value value = draft->first; value < function->instructions.count; value++)
        if (ir_opcode(function, value) != IR_NOTHING && ir_at(function, value)->block)
            ir_unlink(function, value);
    function->instructions.count = draft->first;
    end_draft(draft);
}
