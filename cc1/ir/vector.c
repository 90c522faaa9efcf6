// Vector constants, and making the instructions on vectors.
#include "cc1/ir/vector.h"

#include "cc1/ir/edit.h"
#include "lib/base/map.h"

#include <pthread.h>

unsigned ir_largest_vector(const IrFunction *function) {
    const Instruction *end = function->instructions.items + function->instructions.count;
    unsigned size = 0;
    for (const Instruction *at = function->instructions.items; at < end; at++)
        if (UNLIKELY(ir_is_vector(at->type)))
            size = MAX(size, ir_size(at->type));
    return size;
}

// ---- Constants

const uint8_t *ir_lasting_bytes(const uint8_t *bytes, unsigned size) {
    static Arena arena;
    static Map known;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // the back end asks too
    pthread_mutex_lock(&lock);
    uint8_t *copy = map_get(&known, (Text){(const char *)bytes, size});
    if (!copy) {
        copy = arena_copy(&arena, bytes, size);
        map_put(&known, (Text){(const char *)copy, size}, copy);
    }
    pthread_mutex_unlock(&lock);
    return copy;
}

uint64_t read_lane(const uint8_t *bytes, IrType lane, unsigned index) {
    uint64_t bits = 0;
    for (unsigned i = ir_size(lane); i--;)
        bits = bits << 8 | bytes[index * ir_size(lane) + i];
    return bits;
}

void write_lane(uint8_t *bytes, IrType lane, unsigned index, uint64_t bits) {
    for (unsigned i = 0; i < ir_size(lane); i++)
        bytes[index * ir_size(lane) + i] = bits >> 8 * i;
}

Value ir_vector_constant(IrFunction *function, IrType type, const uint8_t *bytes) {
    Value value = ir_new_instruction(function, IR_CONSTANT, type, 0);
    ir_at(function, value)->bytes = ir_lasting_bytes(bytes, ir_size(type));
    return value;
}

Value ir_uniform_constant(IrFunction *function, IrType type, IrType lane, uint64_t bits) {
    uint8_t bytes[LARGEST_VECTOR] = {0};
    for (unsigned i = 0; i < lane_count(type, lane); i++)
        write_lane(bytes, lane, i, bits);
    return ir_vector_constant(function, type, bytes);
}

const uint8_t *ir_known_bytes(const IrFunction *function, Value value) {
    const Instruction *instruction = ir_at(function, ir_resolve(function, value));
    if (instruction->opcode == IR_COPY)
        return ir_known_bytes(function, operand_of(instruction));
    return instruction->opcode == IR_CONSTANT && ir_is_vector(instruction->type)
               ? instruction->bytes
               : NULL;
}

bool ir_is_uniform_constant(const IrFunction *function, Value value, IrType lane, uint64_t *bits) {
    const uint8_t *bytes = ir_known_bytes(function, value);
    if (!bytes)
        return false;
    *bits = read_lane(bytes, lane, 0);
    unsigned size = ir_size(ir_type_of(function, value));
    return memcmp(bytes, bytes + ir_size(lane), size - ir_size(lane)) == 0;
}

bool ir_is_filled_with(const IrFunction *function, Value value, uint8_t byte) {
    uint64_t bits;
    return ir_is_uniform_constant(function, value, IR_I8, &bits) && bits == byte;
}

// ---- Instructions

Value build_vector_operation(IrBuilder *builder, Instruction model) {
    Value value = ir_fold_vector(builder->function, &model);
    if (value)
        return value;
    value = build_operation(builder, model.opcode, model.type, model.inline_operands,
                            model.operand_count);
    if (builder->block) {
        ir_at(builder->function, value)->lane = model.lane;
        ir_at(builder->function, value)->integer = model.integer;
    }
    return value;
}

Value build_lanes(IrBuilder *builder, Opcode opcode, IrType lane, Value left, Value right) {
    return build_vector_operation(
        builder, (Instruction){opcode, ir_type_of(builder->function, left), .lane = lane,
                               .operand_count = right ? 2 : 1, .inline_operands = {left, right}});
}

Value build_lanes_immediate(IrBuilder *builder, Opcode opcode, IrType lane, Value left,
                            uint64_t right) {
    IrFunction *function = builder->function;
    Value constant = is_shift_or_rotation(opcode)
                         ? ir_constant(function, IR_I32, right)
                         : ir_uniform_constant(function, ir_type_of(function, left), lane, right);
    return build_lanes(builder, opcode, lane, left, constant);
}

Value build_lane_comparison(IrBuilder *builder, Condition condition, IrType lane, Value left,
                            Value right) {
    return build_vector_operation(
        builder, (Instruction){IR_COMPARE_LANES, ir_type_of(builder->function, left), .lane = lane,
                               .operand_count = 2, .inline_operands = {left, right},
                               .lane_condition = condition});
}

Value build_lane_choice(IrBuilder *builder, IrType lane, Value mask, Value if_true,
                        Value if_false) {
    return build_vector_operation(
        builder, (Instruction){IR_SELECT_LANES, ir_type_of(builder->function, mask), .lane = lane,
                               .operand_count = 3, .inline_operands = {mask, if_true, if_false}});
}

Value build_lane_conversion(IrBuilder *builder, IrType to, IrType from, bool is_unsigned,
                            Value vector) {
    if (to == from)
        return vector;
    unsigned count = lane_count(ir_type_of(builder->function, vector), from);
    bool has_sign = ir_is_floating(from) != ir_is_floating(to) ||
                    (ir_is_integer(to) && ir_is_smaller(from, to));
    return build_vector_operation(
        builder,
        (Instruction){is_unsigned && has_sign ? IR_CONVERT_LANES_UNSIGNED : IR_CONVERT_LANES,
                      ir_vector_of_size(count * ir_size(to)), .lane = to, .operand_count = 1,
                      .inline_operands = {vector}, .from_lane = from});
}

Value build_lane_shuffle(IrBuilder *builder, IrType lane, Value first, Value second,
                         const uint8_t *order) {
    IrType type = ir_type_of(builder->function, first);
    return build_vector_operation(
        builder, (Instruction){IR_SHUFFLE, type, .lane = lane, .operand_count = 2,
                               .inline_operands = {first, second},
                               .bytes = ir_lasting_bytes(order, lane_count(type, lane))});
}

Value build_double_permutation(IrBuilder *builder, IrType lane, Value first, Value second,
                               Value indexes) {
    IrType type = ir_type_of(builder->function, first), index = integer_lane(lane);
    const uint8_t *known = ir_known_bytes(builder->function, indexes);
    if (known) {
        uint8_t order[LARGEST_VECTOR];
        for (unsigned i = 0, count = lane_count(type, lane); i < count; i++)
            order[i] = read_lane(known, lane, i) % (first == second ? count : 2 * count);
        return build_lane_shuffle(builder, lane, first, second, order);
    }
    Value from_first = build_lanes(builder, IR_PERMUTE, lane, first, indexes);
    if (first == second)
        return from_first;
    Value bit = ir_uniform_constant(builder->function, type, index, lane_count(type, lane));
    Value is_second = build_lane_comparison(builder, IF_EQUAL, index,
                                            build_lanes(builder, IR_AND, index, indexes, bit), bit);
    return build_lane_choice(builder, lane, is_second,
                             build_lanes(builder, IR_PERMUTE, lane, second, indexes), from_first);
}

Value build_reduction(IrBuilder *builder, Opcode combiner, IrType lane, Value vector) {
    return build_vector_operation(builder,
                                  (Instruction){IR_REDUCE, lane, .operand_count = 1,
                                                .inline_operands = {vector}, .combiner = combiner});
}

Value build_broadcast(IrBuilder *builder, IrType type, Value scalar) {
    return build_vector_operation(
        builder, (Instruction){IR_BROADCAST, type, .lane = ir_type_of(builder->function, scalar),
                               .operand_count = 1, .inline_operands = {scalar}});
}

// A part that lies in one operand of a concatenation is taken from there.
Value build_extract(IrBuilder *builder, Value vector, unsigned offset, IrType part_type) {
    IrFunction *function = builder->function;
    vector = ir_resolve(function, vector);
    const Instruction *whole = ir_at(function, vector);
    unsigned half = ir_size(whole->type) / 2;
    if (whole->type == part_type)
        return vector;
    if (whole->opcode == IR_CONCATENATE)
        return build_extract(builder, whole->inline_operands[offset >= half], offset % half,
                             part_type);
    return build_vector_operation(builder,
                                  (Instruction){IR_EXTRACT, part_type, .operand_count = 1,
                                                .inline_operands = {vector}, .size = offset});
}

Value build_insert(IrBuilder *builder, Value vector, unsigned offset, Value part) {
    IrType type = ir_type_of(builder->function, vector);
    if (type == ir_type_of(builder->function, part))
        return part;
    return build_vector_operation(builder,
                                  (Instruction){IR_INSERT, type, .operand_count = 2,
                                                .inline_operands = {vector, part}, .size = offset});
}

Value build_concatenation(IrBuilder *builder, Value low, Value high) {
    IrType type = ir_vector_of_size(2 * ir_size(ir_type_of(builder->function, low)));
    return build_vector_operation(builder, (Instruction){IR_CONCATENATE, type, .operand_count = 2,
                                                         .inline_operands = {low, high}});
}

Value build_common_count(IrBuilder *builder, IrType lane, Value counts) {
    const Instruction *maker = ir_at(builder->function, counts);
    uint64_t count;
    if (ir_is_uniform_constant(builder->function, counts, lane, &count))
        return ir_constant(builder->function, IR_I32, count);
    if (maker->opcode == IR_BROADCAST && maker->lane == lane)
        return build_resize(builder, operand_of(maker), IR_I32, false);
    return 0;
}

Value build_half(IrBuilder *builder, Value vector, unsigned which) {
    IrType half = half_of_vector(ir_type_of(builder->function, vector));
    return build_extract(builder, vector, which * ir_size(half), half);
}

Value build_vector_resize(IrBuilder *builder, Value vector, IrType type) {
    IrType from = ir_type_of(builder->function, vector);
    if (!ir_is_smaller(from, type))
        return build_extract(builder, vector, 0, type);
    Value doubled = build_concatenation(builder, vector, ir_undefined(builder->function, from));
    return build_vector_resize(builder, doubled, type);
}
