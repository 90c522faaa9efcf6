// GNU C's vectors, of any size.
//
// Those of 8 to 64 bytes are values of the IR, and its operations work on them if their lanes are
// of the ordinary types. Any other goes through memory, one lane after another, with the operators
// of the lane's type.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/value.h"
#include "cc1/sema/expressions/kinds.h"

static IrType lane_type(const Type *vector) {
    return ir_type_for(vector->base);
}

bool has_ir_operations(const Type *vector) {
    return form_of(vector) == FORM_SCALAR && form_of(vector->base) == FORM_SCALAR &&
           vector->base->kind != TYPE_BIT_INT && !is_half(vector->base) &&
           ir_is_lane(lane_type(vector));
}

// ---- A lane at a time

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

// A true comparison gives -1.
static Rvalue binary_in_lane(Lowering *lower, ExprKind operation, Type *type, Rvalue left,
                             Rvalue right) {
    if (!expr_kind_is(operation, COMPARES))
        return apply_wrapping(lower, operation, left, right);
    Value truth = apply_comparison(lower, operation, left, right);
    return convert_rvalue(lower, scalar(INT_TYPE, build_unary(&lower->ir, IR_NEGATE, truth)), type);
}

static Rvalue combine_lanes(Lowering *lower, ExprKind operation, Type *type, Rvalue left,
                            Rvalue right) {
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

// The sources are laid end to end for the mask to choose from.
static Rvalue shuffle_in_memory(Lowering *lower, Rvalue first, Rvalue second, Rvalue mask) {
    IrBuilder *ir = &lower->ir;
    Type *type = first.type->canonical, *lane = type->base->canonical;
    Value choices = new_temporary(lower, array_of(type, 2)).address;
    store_rvalue(lower, object_at(type, choices), first);
    store_rvalue(lower, object_at(type, build_offset(ir, choices, type->size)), second);
    Lvalue indexes = in_memory(lower, mask), result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++) {
        Value index = convert_rvalue(lower, load_lane(lower, indexes, i), SIZE_TYPE).value;
        index = build_immediate(ir, IR_AND, index, 2 * type->length - 1);
        Value offset = build_immediate(ir, IR_MULTIPLY, index, lane->size);
        Lvalue chosen = object_at(lane, build_pointer_sum(ir, choices, offset));
        store_rvalue(lower, lane_of(lower, result, i), load_rvalue(lower, chosen));
    }
    return load_rvalue(lower, result);
}

// ---- The operators

Rvalue vector_binary(Lowering *lower, ExprKind operation, Type *type, Rvalue left, Rvalue right) {
    IrBuilder *ir = &lower->ir;
    if (!has_ir_operations(left.type))
        return combine_lanes(lower, operation, type, left, right);
    IrType lane = lane_type(left.type);
    if (expr_kind_is(operation, COMPARES))
        return scalar(type, build_lane_comparison(ir, condition_for(operation, left.type->base),
                                                  lane, left.value, right.value));
    Opcode opcode = opcode_for(operation, left.type->base);
    Value count = is_shift_or_rotation(opcode) ? build_common_count(ir, lane, right.value) : 0;
    // C leaves a count that is too large undefined. As in gcc, a constant one shifts all bits out.
    int64_t known, width = 8 * ir_size(lane);
    if (count && ir_is_constant(ir->function, count, &known) && known >= width) {
        if (opcode != IR_SHIFT_RIGHT)
            return zero_rvalue(lower, type);
        count = integer_constant(lower, IR_I32, width - 1);
    }
    return scalar(type, build_lanes(ir, opcode, lane, left.value, count ? count : right.value));
}

Rvalue vector_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    IrBuilder *ir = &lower->ir;
    Type *type = operand.type;
    if (!has_ir_operations(type))
        return map_lanes(lower, operation, operand, type);
    if (operation == EXPR_NEGATE)
        return scalar(type, build_lanes(ir, IR_NEGATE, lane_type(type), operand.value, 0));
    return scalar(type,
                  build_lanes_immediate(ir, IR_XOR, lane_type(type), operand.value, UINT64_MAX));
}

Rvalue vector_convert(Lowering *lower, Rvalue value, Type *type) {
    const Type *from = value.type->base, *to = type->base;
    if (from->kind == to->kind)
        return scalar(type, value.value);
    const Type *integer = is_integer(from) ? from : to;
    bool is_unsigned = is_integer(integer) && integer->is_unsigned;
    if (!has_ir_operations(type) || !has_ir_operations(value.type) ||
        (is_unsigned && integer->size == ir_size(IR_I64) && is_integer(from) != is_integer(to)))
        return map_lanes(lower, EXPR_CONVERT, value, type);
    return scalar(type, build_lane_conversion(&lower->ir, lane_type(type), lane_type(value.type),
                                              is_unsigned, value.value));
}

Rvalue vector_splat(Lowering *lower, Rvalue element, Type *type) {
    if (has_ir_operations(type))
        return scalar(type, build_broadcast(&lower->ir, ir_type_for(type), element.value));
    Lvalue result = new_temporary(lower, type);
    for (uint64_t i = 0; i < type->length; i++)
        store_rvalue(lower, lane_of(lower, result, i), element);
    return load_rvalue(lower, result);
}

Rvalue vector_shuffle(Lowering *lower, Rvalue first, Rvalue second, Rvalue mask) {
    if (!has_ir_operations(first.type))
        return shuffle_in_memory(lower, first, second, mask);
    return scalar(first.type, build_double_permutation(&lower->ir, lane_type(first.type),
                                                       first.value, second.value, mask.value));
}

// The IR shuffles vectors of one size, so the largest of the three serves for all.
Rvalue vector_rearrange(Lowering *lower, Rvalue first, Rvalue second, const uint8_t *indexes,
                        Type *type) {
    IrBuilder *ir = &lower->ir;
    IrType lane = is_floating(type->base) && ir_is_lane(lane_type(type))
                      ? lane_type(type)
                      : ir_integer_of_size(type->base->size);
    IrType common = ir_vector_of_size(MAX(type->size, MAX(first.type->size, second.type->size)));
    unsigned second_start = lane_count(common, lane);
    Value low, high;
    if (first.type->size == second.type->size && 2 * first.type->size == type->size) {
        low = high = build_concatenation(ir, first.value, second.value);
        second_start = first.type->length;
    } else {
        low = build_vector_resize(ir, first.value, common);
        high = build_vector_resize(ir, second.value, common);
    }
    uint8_t order[LARGEST_VECTOR];
    memset(order, ANY_LANE, sizeof order);
    for (unsigned i = 0; i < type->length; i++)
        order[i] = indexes[i] == ANY_LANE || indexes[i] < first.type->length
                       ? indexes[i]
                       : indexes[i] - first.type->length + second_start;
    Value whole = build_lane_shuffle(ir, lane, low, high, order);
    return scalar(type, build_vector_resize(ir, whole, ir_type_for(type)));
}
