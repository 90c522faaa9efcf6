// GNU C's vectors, of any size.
//
// What the processor can do is done a register at a time. Everything else goes through memory, one
// lane after another, with the ordinary operators of the lane's type.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/value.h"
#include "cc1/sema/expressions/kinds.h"

static Value register_binary(Lowering *lower, Opcode opcode, IrType lane, Value left, Value right) {
    Value result = BUILD(&lower->ir, opcode, ir_type_of(&lower->function, left), left, right);
    ir_at(&lower->function, result)->lane = lane;
    return result;
}

static Lvalue in_memory(Lowering *lower, Rvalue vector) {
    return object_at(vector.type, rvalue_address(lower, vector));
}

static Lvalue lane_of(Lowering *lower, Lvalue vector, uint64_t index) {
    Type *lane = vector.type->base->canonical;
    return object_at(lane, build_offset(&lower->ir, vector.address, index * lane->size));
}

static Rvalue load_lane(Lowering *lower, Lvalue vector, uint64_t index) {
    return load_rvalue(lower, lane_of(lower, vector, index));
}

static Opcode opcode_for(ExprKind operation) {
    switch (operation) {
    case EXPR_ADD: return IR_ADD;
    case EXPR_SUBTRACT: return IR_SUBTRACT;
    case EXPR_MULTIPLY: return IR_MULTIPLY;
    case EXPR_DIVIDE: return IR_DIVIDE;
    case EXPR_AND: return IR_AND;
    case EXPR_OR: return IR_OR;
    case EXPR_XOR: return IR_XOR;
    default: return IR_NOTHING;
    }
}

static bool is_done_in_registers(const Lowering *lower, Opcode opcode, const Type *type) {
    unsigned width = options.target->largest_vector;
    return opcode != IR_NOTHING && type->size >= width && type->base->size < WIDE_SIZE &&
           lower->machine->has_vector_instruction(opcode, ir_type_for(type->base));
}

static Rvalue binary_in_registers(Lowering *lower, Opcode opcode, Rvalue left, Rvalue right) {
    IrBuilder *ir = &lower->ir;
    IrType lane = ir_type_for(left.type->base);
    if (form_of(left.type) == FORM_SCALAR)
        return scalar(left.type, register_binary(lower, opcode, lane, left.value, right.value));
    Lvalue result = new_temporary(lower, left.type);
    IrType piece = ir_vector_of_size(options.target->largest_vector);
    for (uint64_t at = 0; at < left.type->size; at += ir_size(piece)) {
        Value first = build_load(ir, piece, build_offset(ir, left.address, at), 0);
        Value second = build_load(ir, piece, build_offset(ir, right.address, at), 0);
        Value part = register_binary(lower, opcode, lane, first, second);
        build_store(ir, build_offset(ir, result.address, at), part, 0);
    }
    return load_rvalue(lower, result);
}

// A true comparison gives -1.
static Rvalue binary_in_lane(Lowering *lower, ExprKind operation, Type *type, Rvalue left,
                             Rvalue right) {
    if (!expr_kind_is(operation, COMPARES))
        return apply_wrapping(lower, operation, left, right);
    Value truth = apply_comparison(lower, operation, left, right);
    return convert_rvalue(lower, scalar(INT_TYPE, build_unary(&lower->ir, IR_NEGATE, truth)), type);
}

Rvalue vector_binary(Lowering *lower, ExprKind operation, Type *type, Rvalue left, Rvalue right) {
    Opcode opcode = opcode_for(operation);
    if (is_done_in_registers(lower, opcode, left.type))
        return binary_in_registers(lower, opcode, left, right);
    Lvalue first = in_memory(lower, left), second = in_memory(lower, right);
    Lvalue result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++) {
        Rvalue a = load_lane(lower, first, i), b = load_lane(lower, second, i);
        Rvalue lane = binary_in_lane(lower, operation, type->base, a, b);
        store_rvalue(lower, lane_of(lower, result, i), lane);
    }
    return load_rvalue(lower, result);
}

// `operation` is a unary operator, or EXPR_CONVERT.
static Rvalue map_lanes(Lowering *lower, ExprKind operation, Rvalue operand, Type *type) {
    Lvalue source = in_memory(lower, operand), result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++) {
        Rvalue lane = load_lane(lower, source, i);
        lane = operation == EXPR_CONVERT ? convert_rvalue(lower, lane, type->base)
                                         : apply_unary(lower, operation, lane);
        store_rvalue(lower, lane_of(lower, result, i), lane);
    }
    return load_rvalue(lower, result);
}

Rvalue vector_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    Type *type = operand.type;
    if (form_of(type) != FORM_SCALAR || is_floating(type->base))
        return map_lanes(lower, operation, operand, type);
    // -x is 0 - x, and ~x is -1 - x.
    uint64_t fill = operation == EXPR_NEGATE ? 0 : UINT64_MAX;
    Rvalue minuend = constant_rvalue(lower, type, (Bits){fill, fill});
    return vector_binary(lower, EXPR_SUBTRACT, type, minuend, operand);
}

Rvalue vector_convert(Lowering *lower, Rvalue value, Type *type) {
    if (value.type->base->kind == type->base->kind)
        return scalar(type, value.value);
    return map_lanes(lower, EXPR_CONVERT, value, type);
}

Rvalue vector_splat(Lowering *lower, Rvalue element, Type *type) {
    Lvalue result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++)
        store_rvalue(lower, lane_of(lower, result, i), element);
    return load_rvalue(lower, result);
}

Rvalue vector_shuffle(Lowering *lower, Lvalue choices, Rvalue mask, Type *type) {
    IrBuilder *ir = &lower->ir;
    Type *lane = choices.type->base->base->canonical;
    uint64_t choice_count = choices.type->size / lane->size;
    Lvalue indexes = in_memory(lower, mask), result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++) {
        Value index = convert_rvalue(lower, load_lane(lower, indexes, i), SIZE_TYPE).value;
        index = build_immediate(ir, IR_AND, index, choice_count - 1);
        Value offset = build_immediate(ir, IR_MULTIPLY, index, lane->size);
        Lvalue chosen = object_at(lane, build_pointer_sum(ir, choices.address, offset));
        store_rvalue(lower, lane_of(lower, result, i), load_rvalue(lower, chosen));
    }
    return load_rvalue(lower, result);
}
