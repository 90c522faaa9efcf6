// What each operation on vectors means, told once: as the scalar instructions that give one lane of
// its result. A processor that lacks the operation runs those. Folding builds them too, with a
// builder that has no block, so that it gets a constant or else nothing.
#include "cc1/ir/edit.h"
#include "cc1/ir/fold.h"
#include "cc1/ir/vector.h"

static bool is_unsigned_operation(const Instruction *operation) {
    switch (operation->opcode) {
    case IR_DIVIDE_UNSIGNED:
    case IR_REMAINDER_UNSIGNED:
    case IR_MULTIPLY_HIGH_UNSIGNED:
    case IR_SHIFT_RIGHT_UNSIGNED:
    case IR_ROTATE_LEFT:
    case IR_MINIMUM_UNSIGNED:
    case IR_MAXIMUM_UNSIGNED:
    case IR_CONVERT_LANES_UNSIGNED: return true;
    default: return false;
    }
}

// A narrow lane is promoted, and the count of a shift may be one number for all.
static Value lane_operand(IrBuilder *builder, const Instruction *operation, Value operand,
                          IrType lane, unsigned index) {
    if (!ir_is_vector(ir_type_of(builder->function, operand)))
        return operand;
    Value scalar = build_extract(builder, operand, index * ir_size(lane), lane);
    return build_resize(builder, scalar, ir_promoted(lane), !is_unsigned_operation(operation));
}

static Value choose(IrBuilder *builder, Condition condition, Value left, Value right) {
    IrType type = ir_type_of(builder->function, left), bits = integer_lane(type);
    Value holds = build_compare(builder, condition, left, right);
    left = build_convert(builder, IR_REINTERPRET, bits, left);
    right = build_convert(builder, IR_REINTERPRET, bits, right);
    return build_convert(builder, IR_REINTERPRET, type, build_select(builder, holds, left, right));
}

static Value convert_lane(IrBuilder *builder, const Instruction *conversion, unsigned index) {
    IrType from = conversion->from_lane, to = conversion->lane;
    bool is_signed = !is_unsigned_operation(conversion);
    Value value = lane_operand(builder, conversion, operand_of(conversion), from, index);
    if (ir_is_floating(from) && ir_is_floating(to))
        return build_convert(builder, IR_FLOAT_TO_FLOAT, to, value);
    if (ir_is_floating(from))
        return build_convert(builder, IR_FLOAT_TO_INTEGER,
                             !is_signed && to == IR_I32 ? IR_I64 : ir_promoted(to), value);
    if (ir_is_integer(to))
        return build_resize(builder, value, to, is_signed);
    if (!is_signed && from == IR_I32)
        value = build_resize(builder, value, IR_I64, false);
    return build_convert(builder, IR_INTEGER_TO_FLOAT, to, value);
}

static Value compute_unary(IrBuilder *builder, Opcode opcode, IrType lane, Value operand) {
    if (opcode != IR_ABSOLUTE || ir_is_floating(lane))
        return build_unary(builder, opcode, operand);
    return choose(builder, IF_GREATER, operand, build_unary(builder, IR_NEGATE, operand));
}

static Value compute_binary(IrBuilder *builder, const Instruction *operation, Value left,
                            Value right) {
    Opcode opcode = operation->opcode;
    IrType lane = operation->lane;
    switch (opcode) {
    case IR_MINIMUM: return choose(builder, IF_LESS, left, right);
    case IR_MAXIMUM: return choose(builder, IF_GREATER, left, right);
    case IR_MINIMUM_UNSIGNED: return choose(builder, IF_BELOW, left, right);
    case IR_MAXIMUM_UNSIGNED: return choose(builder, IF_ABOVE, left, right);
    case IR_COMPARE_LANES:
        return build_unary(builder, IR_NEGATE,
                           build_compare(builder, operation->lane_condition, left, right));
    case IR_MULTIPLY_HALVES:
        left = build_immediate(builder, IR_AND, left, UINT32_MAX);
        return build_binary(builder, IR_MULTIPLY, left,
                            build_immediate(builder, IR_AND, right, UINT32_MAX));
    case IR_MULTIPLY_SIGNED_HALVES:
        left = build_resize(builder, build_resize(builder, left, IR_I32, true), lane, true);
        right = build_resize(builder, build_resize(builder, right, IR_I32, true), lane, true);
        return build_binary(builder, IR_MULTIPLY, left, right);
    case IR_MULTIPLY_HIGH:
    case IR_MULTIPLY_HIGH_UNSIGNED:
        if (!ir_is_narrow(lane))
            break;
        return build_immediate(builder, IR_SHIFT_RIGHT,
                               build_binary(builder, IR_MULTIPLY, left, right), 8 * ir_size(lane));
    case IR_ROTATE_LEFT: // copies of a narrow lane fill the word
        left = build_immediate(builder, IR_MULTIPLY, left, UINT64_MAX / ir_unsigned(lane, -1));
        break;
    default: break;
    }
    if (is_shift_or_rotation(opcode))
        right = build_resize(builder, right, IR_I32, false);
    return build_binary(builder, opcode, left, right);
}

static Value shuffled_lane(IrBuilder *builder, const Instruction *shuffle, unsigned index) {
    unsigned count = lane_count(shuffle->type, shuffle->lane), from = shuffle->bytes[index];
    if (from == ANY_LANE)
        return ir_constant(builder->function, shuffle->lane, 0);
    return build_extract(builder, shuffle->inline_operands[from >= count],
                         from % count * ir_size(shuffle->lane), shuffle->lane);
}

Value build_one_lane(IrBuilder *builder, const Instruction *operation, unsigned index) {
    Opcode opcode = operation->opcode;
    IrType lane = ir_has(operation, OP_BITWISE) ? integer_lane(operation->lane) : operation->lane;
    Value result;
    if (opcode == IR_SHUFFLE)
        return shuffled_lane(builder, operation, index);
    if (opcode == IR_BROADCAST)
        return operand_of(operation);
    if (opcode == IR_CONVERT_LANES || opcode == IR_CONVERT_LANES_UNSIGNED) {
        result = convert_lane(builder, operation, index);
    } else {
        Value left = lane_operand(builder, operation, left_of(operation), lane, index);
        result = operation->operand_count == 1
                     ? compute_unary(builder, opcode, lane, left)
                     : compute_binary(
                           builder, operation, left,
                           lane_operand(builder, operation, right_of(operation), lane, index));
    }
    return ir_is_integer(ir_type_of(builder->function, result))
               ? build_resize(builder, result, integer_lane(lane), true)
               : result;
}

// ---- Folding

static bool is_undefined(const IrFunction *function, Value value) {
    return ir_opcode(function, value) == IR_UNDEFINED;
}

// Copies the bytes of a constant, scalar or vector. An undefined value will do, as zeros.
static bool read_constant(const IrFunction *function, Value value, uint8_t *bytes) {
    const Instruction *constant = ir_at(function, value);
    if (constant->opcode == IR_UNDEFINED)
        memset(bytes, 0, ir_size(constant->type));
    else if (constant->opcode != IR_CONSTANT)
        return false;
    else if (ir_is_vector(constant->type))
        memcpy(bytes, constant->bytes, ir_size(constant->type));
    else if (ir_is_wide(constant->type))
        memcpy(bytes, constant->wide, sizeof *constant->wide);
    else
        write_lane(bytes, constant->type, 0, constant->integer);
    return true;
}

static Value constant_from(IrFunction *function, IrType type, const uint8_t *bytes) {
    if (ir_is_vector(type))
        return ir_vector_constant(function, type, bytes);
    if (ir_is_wide(type))
        return ir_wide_constant(function, type,
                                (IrWide){read_lane(bytes, IR_I64, 0), read_lane(bytes, IR_I64, 1)});
    return ir_constant(function, type, read_lane(bytes, type, 0));
}

static Value fold_lanes(IrFunction *function, const Instruction *operation) {
    IrBuilder nowhere = {.function = function};
    uint8_t bytes[LARGEST_VECTOR] = {0};
    for (unsigned i = 0; i < lane_count(operation->type, operation->lane); i++) {
        Value lane = build_one_lane(&nowhere, operation, i);
        if (ir_opcode(function, lane) != IR_CONSTANT)
            return 0;
        write_lane(bytes, operation->lane, i, ir_at(function, lane)->integer);
    }
    return ir_vector_constant(function, operation->type, bytes);
}

static Value fold_reduction(IrFunction *function, const Instruction *reduction) {
    IrBuilder nowhere = {.function = function};
    Value vector = operand_of(reduction);
    Instruction step = {reduction->combiner, .lane = reduction->type};
    Value total = lane_operand(&nowhere, &step, vector, step.lane, 0);
    for (unsigned i = 1; i < lane_count(ir_type_of(function, vector), step.lane); i++)
        total = compute_binary(&nowhere, &step, total,
                               lane_operand(&nowhere, &step, vector, step.lane, i));
    total = build_resize(&nowhere, total, step.lane, true);
    return ir_opcode(function, total) == IR_CONSTANT ? total : 0;
}

// The operands are all constant, and their bytes lie end to end.
static Value fold_constants(IrFunction *function, const Instruction *operation, uint8_t *bytes) {
    unsigned size = ir_size(operation->type);
    const uint8_t *second = bytes + size, *third = second + size;
    uint8_t order[LARGEST_VECTOR];
    switch (operation->opcode) {
    case IR_EXTRACT: return constant_from(function, operation->type, bytes + operation->size);
    case IR_INSERT:
        memcpy(bytes + operation->size, second, ir_size(ir_type_of(function, right_of(operation))));
        break;
    case IR_REDUCE: return fold_reduction(function, operation);
    case IR_REINTERPRET:
    case IR_CONCATENATE: break;
    case IR_SELECT_LANES:
        for (unsigned i = 0; i < size; i++)
            bytes[i] = (bytes[i] & second[i]) | (~bytes[i] & third[i]);
        break;
    case IR_PERMUTE:
        for (unsigned i = 0, count = size / ir_size(operation->lane); i < count; i++)
            order[i] = read_lane(second, operation->lane, i) % count;
        return build_lane_shuffle(&(IrBuilder){.function = function}, operation->lane,
                                  left_of(operation), left_of(operation), order);
    default: return ir_has(operation, OP_LANEWISE) ? fold_lanes(function, operation) : 0;
    }
    return constant_from(function, operation->type, bytes);
}

// An operand that a shuffle passes on unchanged, or 0.
static Value passed_operand(const Instruction *shuffle) {
    unsigned count = lane_count(shuffle->type, shuffle->lane);
    for (unsigned which = 0; which < 2; which++) {
        unsigned i = 0;
        while (i < count &&
               (shuffle->bytes[i] == ANY_LANE || shuffle->bytes[i] == which * count + i))
            i++;
        if (i == count)
            return shuffle->inline_operands[which];
    }
    return 0;
}

Value ir_fold_vector(IrFunction *function, const Instruction *operation) {
    uint8_t bytes[3 * LARGEST_VECTOR] = {0};
    unsigned size = 0, undefined = 0;
    Value passed = operation->opcode == IR_SHUFFLE ? passed_operand(operation) : 0;
    if (passed || operation->operand_count > 3)
        return passed;
    for (uint32_t i = 0; i < operation->operand_count; i++) {
        Value operand = operation->inline_operands[i];
        if (!read_constant(function, operand, bytes + size))
            return 0;
        size += ir_size(ir_type_of(function, operand));
        undefined += is_undefined(function, operand);
    }
    bool only_moves = operation->opcode == IR_EXTRACT || operation->opcode == IR_CONCATENATE;
    return only_moves && undefined == operation->operand_count
               ? ir_undefined(function, operation->type)
               : fold_constants(function, operation, bytes);
}
