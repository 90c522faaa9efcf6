// Doing an operation on each half of its vectors, and putting the results together.
#include "cc1/opt/legalize/legalize.h"

enum { HALVES = 2 };

static Value split_access(IrBuilder *builder, const Instruction *access) {
    IrType half = half_of_vector(ir_accessed_type(builder->function, access));
    Value parts[HALVES];
    for (unsigned which = 0; which < HALVES; which++) {
        Value address = build_offset(builder, address_of(access), which * ir_size(half));
        parts[which] =
            access->opcode == IR_LOAD
                ? build_load(builder, half, address, access->flags)
                : build_store(builder, address, build_half(builder, stored_value_of(access), which),
                              access->flags);
    }
    return access->opcode == IR_LOAD ? build_concatenation(builder, parts[0], parts[1]) : parts[1];
}

static Value split_phi(IrFunction *function, const Instruction *phi) {
    Value parts[HALVES];
    for (unsigned which = 0; which < HALVES; which++) {
        parts[which] = ir_new_phi(function, phi->block, half_of_vector(phi->type));
        for (uint32_t i = 0; i < phi->operand_count; i++) {
            IrBuilder edge = ir_before_use(function, parts[which], i);
            Value half = build_half(&edge, ir_operands(phi)[i], which);
            ir_operands(ir_at(function, parts[which]))[i] = half;
        }
    }
    IrBuilder builder = ir_at_start(function, phi->block);
    return build_concatenation(&builder, parts[0], parts[1]);
}

static Value split_insertion(IrBuilder *builder, const Instruction *insertion) {
    unsigned half_size = ir_size(insertion->type) / 2, which = insertion->size >= half_size;
    Value low = build_half(builder, left_of(insertion), 0);
    Value parts[HALVES] = {low, build_half(builder, left_of(insertion), 1)};
    parts[which] =
        build_insert(builder, parts[which], insertion->size % half_size, right_of(insertion));
    return build_concatenation(builder, parts[0], parts[1]);
}

// One half of a shuffle's result may draw on all four halves of its operands. Each two that it
// does draw on are shuffled, and a third shuffle picks between the outcomes.
static Value shuffle_half(IrBuilder *builder, const Instruction *shuffle, unsigned which) {
    IrType lane = shuffle->lane, type = half_of_vector(shuffle->type);
    unsigned count = lane_count(type, lane), source_count = 0;
    Value sources[2 * HALVES] = {0};
    uint8_t places[2 * HALVES], orders[HALVES][LARGEST_VECTOR], blend[LARGEST_VECTOR];
    memset(places, ANY_LANE, sizeof places);
    memset(orders, ANY_LANE, sizeof orders);
    memset(blend, ANY_LANE, sizeof blend);
    for (unsigned i = 0; i < count; i++) {
        unsigned from = shuffle->bytes[which * count + i], quarter = from / count;
        if (from == ANY_LANE)
            continue;
        if (places[quarter] == ANY_LANE) {
            sources[source_count] =
                build_half(builder, shuffle->inline_operands[quarter / 2], quarter % 2);
            places[quarter] = source_count++;
        }
        orders[places[quarter] / 2][i] = places[quarter] % 2 * count + from % count;
        blend[i] = places[quarter] / 2 * count + i;
    }
    if (!source_count)
        return ir_undefined(builder->function, type);
    for (unsigned i = source_count; i < COUNT_OF(sources); i++)
        sources[i] = sources[i - 1];
    Value first = build_lane_shuffle(builder, lane, sources[0], sources[1], orders[0]);
    Value second = build_lane_shuffle(builder, lane, sources[2], sources[3], orders[1]);
    return build_lane_shuffle(builder, lane, first, second, blend);
}

// An operand that is no vector, such as the count of a shift, serves both halves.
static Value compute_half(IrBuilder *builder, Instruction operation, unsigned which) {
    if (operation.opcode == IR_SHUFFLE)
        return shuffle_half(builder, &operation, which);
    operation.type = half_of_vector(operation.type);
    for (uint32_t i = 0; i < operation.operand_count; i++)
        if (ir_is_vector(ir_type_of(builder->function, operation.inline_operands[i])))
            operation.inline_operands[i] = build_half(builder, operation.inline_operands[i], which);
    return build_vector_operation(builder, operation);
}

Value split_operation(IrBuilder *builder, const Instruction *operation) {
    switch (operation->opcode) {
    case IR_LOAD:
    case IR_STORE: return split_access(builder, operation);
    case IR_PHI: return split_phi(builder->function, operation);
    case IR_COPY: return operand_of(operation);
    case IR_INSERT: return split_insertion(builder, operation);
    default: break;
    }
    Value low = compute_half(builder, *operation, 0);
    return build_concatenation(
        builder, low,
        operation->opcode == IR_BROADCAST ? low : compute_half(builder, *operation, 1));
}
