// Better ways to narrow and to multiply, for numbers that are known to be small.
#include "cc1/opt/vectorize/graph.h"

enum { SMALLEST_REGISTER = 2 * SMALLEST_VECTOR };

static bool exists(const IrFunction *function, Opcode opcode, IrType type, IrType lane) {
    return has_vector_instruction(function, (VectorOperation){opcode, type, .lane = lane});
}

bool has_short_cut(const IrFunction *function, Opcode opcode, IrType lane) {
    return exists(function, opcode, ir_vector_of_size(SMALLEST_REGISTER), lane);
}

Value build_short_cut(IrBuilder *builder, Opcode opcode, IrType lane, Value left, Value right) {
    if (exists(builder->function, opcode, ir_type_of(builder->function, left), lane))
        return build_lanes(builder, opcode, lane, left, right);
    Value halves[2];
    for (unsigned which = 0; which < 2; which++) {
        Value first = build_half(builder, left, which);
        halves[which] =
            build_short_cut(builder, opcode, lane, first, build_half(builder, right, which));
    }
    return build_concatenation(builder, halves[0], halves[1]);
}

// ---- Narrowing

// The result starts with the lanes at half their width, and may go on with anything.
static Value pack(IrBuilder *builder, Opcode opcode, IrType lane, Value vector) {
    IrType type = ir_type_of(builder->function, vector);
    if (ir_size(type) <= SMALLEST_REGISTER) {
        vector = build_vector_resize(builder, vector, ir_vector_of_size(SMALLEST_REGISTER));
        return build_lanes(builder, opcode, lane, vector, vector);
    }
    Value low = build_half(builder, vector, 0), high = build_half(builder, vector, 1);
    if (exists(builder->function, opcode, half_of_vector(type), lane))
        return build_lanes(builder, opcode, lane, low, high);
    low = pack(builder, opcode, lane, low);
    return build_concatenation(builder, low, pack(builder, opcode, lane, high));
}

// Packing clamps, so the program's own clamping to the same limits need not be done.
static Node *without_clamping(Node *node, Span limits, IrType lane) {
    int64_t bound;
    while (is_signed_extreme(node->opcode) && is_constant_node(node->operands[1], &bound) &&
           bound == (node->opcode == IR_MINIMUM ? limits.high : limits.low) &&
           !ir_is_smaller(node->type, lane) &&
           (node->type == lane || fits(node->operands[0], lane, true)))
        node = node->operands[0];
    return node;
}

Value build_packed(const Emitter *emitter, Node *node, IrType lane) {
    const IrFunction *function = emitter->graph->function;
    bool is_signed = node->span.low < 0 || (lane != IR_I8 && node->span.high <= INT16_MAX);
    Span limits = span_of_type(lane, is_signed);
    Opcode last = is_signed ? IR_PACK : IR_PACK_UNSIGNED;
    IrType from = node->lane, before_last = ir_integer_of_size(2 * ir_size(lane));
    if (!node->is_exact || !is_within(node->span, limits) ||
        !has_short_cut(function, last, before_last) || !has_short_cut(function, IR_PACK, from))
        return 0;
    Value vector = lanes_of(emitter, without_clamping(node, limits, from), from);
    while (from != lane) {
        vector = pack(emitter->builder, from == before_last ? last : IR_PACK, from, vector);
        from = ir_integer_of_size(ir_size(from) / 2);
        vector = build_vector_resize(emitter->builder, vector, vector_type(emitter->graph, from));
    }
    return vector;
}

// ---- Products that are wider than their factors

static bool fits_exactly(const Node *node, IrType type, bool is_signed) {
    return node->is_exact && fits(node, type, is_signed);
}

// Lanes of I32, from their lower and their upper halves.
static Value join_halves(const Emitter *emitter, Value lower, Value upper) {
    IrBuilder *builder = emitter->builder;
    IrType type = vector_type(emitter->graph, IR_I32);
    unsigned count = lane_count(type, IR_I16);
    uint8_t order[LARGEST_VECTOR];
    for (unsigned i = 0; i < count; i++)
        order[i] = i % 2 * count + i / 2;
    lower = build_vector_resize(builder, lower, type);
    return build_lane_shuffle(builder, IR_I16, lower, build_vector_resize(builder, upper, type),
                              order);
}

// `small` has 16 bits. The other factor has too, or else is one scalar, which is cut in two.
static Value multiply_by_short(const Emitter *emitter, Node *small, Node *other, bool is_signed) {
    IrBuilder *builder = emitter->builder;
    bool is_short = fits_exactly(other, IR_I16, is_signed);
    if (!fits_exactly(small, IR_I16, is_signed) || (!is_short && other->opcode != IR_BROADCAST))
        return 0;
    Value left = lanes_of(emitter, small, IR_I16), right = lanes_of(emitter, other, IR_I16);
    Value upper = build_lanes(builder, is_signed ? IR_MULTIPLY_HIGH : IR_MULTIPLY_HIGH_UNSIGNED,
                              IR_I16, left, right);
    if (!is_short) {
        Value rest = build_resize(builder, other->scalar, IR_I32, other->span.low < 0);
        rest = build_immediate(builder, IR_ADD, rest, is_signed ? lane_sign_bit(IR_I16) : 0);
        rest = build_immediate(builder, IR_SHIFT_RIGHT, rest, bits_in(IR_I16));
        rest = build_broadcast(builder, vector_type(emitter->graph, IR_I16),
                               build_resize(builder, rest, IR_I16, false));
        upper = build_lanes(builder, IR_ADD, IR_I16, upper,
                            build_lanes(builder, IR_MULTIPLY, IR_I16, left, rest));
    }
    return join_halves(emitter, build_lanes(builder, IR_MULTIPLY, IR_I16, left, right), upper);
}

static Value multiply_halves(const Emitter *emitter, const Node *product, bool is_signed) {
    Opcode opcode = is_signed ? IR_MULTIPLY_SIGNED_HALVES : IR_MULTIPLY_HALVES;
    if (!fits_exactly(product->operands[0], IR_I32, is_signed) ||
        !fits_exactly(product->operands[1], IR_I32, is_signed) ||
        !has_short_cut(emitter->graph->function, opcode, IR_I64))
        return 0;
    Value left = lanes_of(emitter, product->operands[0], IR_I64);
    return build_short_cut(emitter->builder, opcode, IR_I64, left,
                           lanes_of(emitter, product->operands[1], IR_I64));
}

Value build_long_product(const Emitter *emitter, Node *product) {
    const IrFunction *function = emitter->graph->function;
    bool is_by_shorts = product->lane == IR_I32 && fills_vector(emitter->graph, IR_I16) &&
                        !has_short_cut(function, IR_MULTIPLY, IR_I32) &&
                        has_short_cut(function, IR_MULTIPLY_HIGH, IR_I16);
    Value result = 0;
    for (int way = 0; way < 4 && !result; way++) {
        bool is_signed = way & 1, is_swapped = way & 2;
        if (product->lane == IR_I64)
            result = multiply_halves(emitter, product, is_signed);
        else if (is_by_shorts)
            result = multiply_by_short(emitter, product->operands[is_swapped],
                                       product->operands[!is_swapped], is_signed);
    }
    return result;
}
