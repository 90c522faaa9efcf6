// The IR has every operation on every vector, and no processor does. This pass rewrites each that
// the function's processor lacks, in the first of these ways that works:
//
// 1. In halves, if the vector is too wide for a register, or only narrower ones have the operation.
// 2. By other operations on whole vectors: a maximum is a comparison and a choice.
// 3. A lane at a time, with scalars.
//
// What is built may need rewriting in turn, so the pass goes round until nothing changes. A vector
// that is too wide becomes the concatenation of its halves. Its users take those straight from the
// concatenation, which is left unused. With SSE2's registers of 128 bits:
//
//     %2 = v256 load %1                 %2 = v128 load %1          %3 = v128 load %1 + 16
//     %3 = v256 add i32 %2, %2          %4 = v128 add i32 %2, %2   %5 = v128 add i32 %3, %3
//     store %1, %3                      store %1, %4               store %1 + 16, %5
//
// Parameters, results and the operands of asm need nothing, since lowering gives them only types
// that fit.
//
// Needs: nothing, not even predecessors unless there are phis. Preserves: the blocks.
#include "cc1/opt/legalize/legalize.h"

#include "cc1/ir/verify.h"
#include "cc1/opt/passes.h"

VectorOperation describe_operation(const IrFunction *function, const Instruction *instruction) {
    Opcode opcode = instruction->opcode;
    bool converts = opcode == IR_CONVERT_LANES || opcode == IR_CONVERT_LANES_UNSIGNED;
    return (VectorOperation){
        opcode,
        instruction->type,
        instruction->lane,
        .from_lane = converts ? instruction->from_lane : IR_VOID,
        .condition = opcode == IR_COMPARE_LANES ? instruction->lane_condition : IF_EQUAL,
        .has_lane_counts = ir_has(instruction, OP_SHIFT) &&
                           ir_is_vector(ir_type_of(function, shift_count_of(instruction))),
        .order = opcode == IR_SHUFFLE ? instruction->bytes : NULL};
}

static bool is_too_wide(const IrFunction *function, IrType type) {
    return ir_is_vector(type) && ir_size(type) > MAX(widest_vector(function), SMALLEST_VECTOR);
}

bool computes_lanes(const Instruction *instruction) {
    return ir_is_vector(instruction->type) &&
           (ir_has(instruction, OP_LANEWISE) || instruction->opcode == IR_SELECT_LANES ||
            instruction->opcode == IR_PERMUTE);
}

static Value build_by_lanes(IrBuilder *builder, const Instruction *operation) {
    Value result = ir_undefined(builder->function, operation->type);
    for (unsigned i = 0; i < lane_count(operation->type, operation->lane); i++)
        if (operation->opcode != IR_SHUFFLE || operation->bytes[i] != ANY_LANE)
            result = build_insert(builder, result, i * ir_size(operation->lane),
                                  build_one_lane(builder, operation, i));
    return result;
}

// Whether the halves are sure to do better than any way with the whole.
static bool is_better_in_halves(const IrFunction *function, VectorOperation operation) {
    if (is_too_wide(function, operation.type))
        return true;
    if (ir_size(operation.type) <= 2 * SMALLEST_VECTOR)
        return false;
    operation.type = half_of_vector(operation.type);
    return operation.opcode == IR_SHUFFLE || has_vector_instruction(function, operation);
}

static Value rewrite_computation(IrBuilder *builder, const Instruction *instruction) {
    IrFunction *function = builder->function;
    VectorOperation operation = describe_operation(function, instruction);
    if (!is_too_wide(function, operation.type) &&
        !is_too_wide(function, ir_type_of(function, operand_of(instruction))) &&
        has_vector_instruction(function, operation))
        return 0;
    Value result = 0;
    if (operation.opcode == IR_PERMUTE)
        return expand_permutation(builder, instruction);
    if (operation.from_lane)
        result = expand_conversion(builder, instruction);
    else if (is_better_in_halves(function, operation))
        result = split_operation(builder, instruction);
    else if (widest_vector(function) || operation.opcode == IR_SELECT_LANES)
        result = expand_arithmetic(builder, instruction);
    return result ? result : build_by_lanes(builder, instruction);
}

// 0 if the instruction can stay, at least for this round.
static Value rewrite(IrBuilder *builder, const Instruction *instruction) {
    IrFunction *function = builder->function;
    Value first = operand_of(instruction);
    switch (instruction->opcode) {
    case IR_REDUCE: return expand_reduction(builder, instruction);
    case IR_EXTRACT: { // its operand may not have been split yet
        bool is_ready = ir_opcode(function, first) == IR_CONCATENATE ||
                        ir_has(ir_at(function, first), OP_FLOATING);
        return is_ready ? build_extract(builder, first, instruction->size, instruction->type) : 0;
    }
    case IR_LOAD:
    case IR_STORE:
    case IR_PHI:
    case IR_COPY:
    case IR_INSERT:
        return is_too_wide(function, ir_accessed_type(function, instruction))
                   ? split_operation(builder, instruction)
                   : 0;
    default: return computes_lanes(instruction) ? rewrite_computation(builder, instruction) : 0;
    }
}

bool legalize_block(IrFunction *function, BlockId block) {
    bool has_changed = false, has_registers = widest_vector(function);
    FOR_EACH_INSTRUCTION (value, function, block) {
        Instruction instruction = *ir_at(function, value);
        for (uint32_t i = 0; i < instruction.operand_count; i++)
            ir_operands(&instruction)[i] = ir_operand(function, value, i);
        IrBuilder builder = ir_before(function, value);
        Value replacement = has_registers ? 0 : rewrite_with_words(&builder, &instruction);
        if (!replacement)
            replacement = rewrite(&builder, &instruction);
        if (replacement)
            ir_replace(function, value, replacement);
        has_changed |= replacement != 0;
    }
    return has_changed;
}

// What stood in for vectors must go even at -O0, or the back end would ask for their registers.
static void remove_unused_vectors(IrFunction *function) {
    uint32_t *uses = ir_count_uses(function, &function->arena);
    VECTOR(Value) unused = {0};
    for (Value value = 1; value < function->instructions.count; value++)
        if (!uses[value])
            VECTOR_PUSH(unused, value);
    while (unused.count) {
        Value value = VECTOR_POP(unused);
        const Instruction *instruction = ir_at(function, value);
        if (!instruction->block || !ir_is_vector(instruction->type) ||
            !ir_has(instruction, OP_PURE))
            continue;
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (!--uses[ir_operands(instruction)[i]])
                VECTOR_PUSH(unused, ir_operands(instruction)[i]);
        ir_delete(function, value);
    }
    VECTOR_FREE(unused);
}

bool legalize_vectors(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    for (bool goes_on = true; goes_on; has_changed |= goes_on) {
        goes_on = false;
        FOR_EACH_BLOCK (block, function)
            goes_on |= legalize_block(function, block);
        ir_settle(function);
    }
    if (!widest_vector(function))
        remove_unused_vectors(function);
    return has_changed;
}

// ---- Measuring: the operation is legalised in a function of its own

static void build_sample(IrBuilder *builder, VectorOperation operation) {
    IrType source = operation.type;
    Instruction model = {operation.opcode, operation.type, .lane = operation.lane,
                         .bytes = operation.order};
    if (operation.from_lane) {
        model.from_lane = operation.from_lane;
        source = ir_vector_of_size(lane_count(operation.type, operation.lane) *
                                   ir_size(operation.from_lane));
    } else if (operation.opcode == IR_COMPARE_LANES) {
        model.lane_condition = operation.condition;
    }
    if (operation.opcode == IR_BROADCAST)
        source = operation.lane;
    Value address = ir_constant(builder->function, builder->function->pointer_type, 0);
    model.operand_count = ir_operand_count(operation.opcode);
    for (uint32_t i = 0; i < model.operand_count; i++)
        model.inline_operands[i] = build_load(builder, source, address, 0);
    if (ir_has(&model, OP_SHIFT) && !operation.has_lane_counts)
        model.inline_operands[1] = ir_constant(builder->function, IR_I32, 1);
    build_vector_operation(builder, model);
    build_dead_end(builder, IR_UNREACHABLE);
}

unsigned vector_work(const IrFunction *function, VectorOperation operation) {
    static IrFunction sample;
    ir_function_reset(&sample, function->symbol);
    sample.settings = function->settings;
    IrBuilder builder = {.function = &sample};
    build_enter(&builder, ir_new_block(&sample));
    build_sample(&builder, operation);
    legalize_vectors(&sample, NULL);
    unsigned work = 0;
    FOR_EACH_INSTRUCTION (value, &sample, sample.first_block) {
        const Instruction *instruction = ir_at(&sample, value);
        if (computes_lanes(instruction)) {
            VectorOperation step = describe_operation(&sample, instruction);
            work += target_costs->vector_instructions(sample.settings, &step);
        } else {
            work += ir_has(instruction, OP_PURE) && !is_too_wide(&sample, instruction->type);
        }
    }
    return work;
}
