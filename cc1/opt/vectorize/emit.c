// Writing a graph out as instructions. A node is built when it is first asked for, in the lanes
// that were chosen for it, and converted for each user that works in others.
#include "cc1/opt/vectorize/graph.h"

static Value fitted(const Emitter *emitter, Value vector, IrType lane) {
    return build_vector_resize(emitter->builder, vector, vector_type(emitter->graph, lane));
}

// ---- Leaves

static Value scalar_in_lane(const Emitter *emitter, const Node *node, Value scalar, IrType lane) {
    return ir_is_integer(lane) ? build_resize(emitter->builder, scalar, lane, node->span.low < 0)
                               : scalar;
}

// The constants among the scalars are there from the start.
static Value build_gathered(const Emitter *emitter, const Node *node, IrType lane) {
    IrFunction *function = emitter->graph->function;
    Value vector = ir_undefined(function, vector_type(emitter->graph, lane));
    for (int are_variables = 0; are_variables < 2; are_variables++)
        for (unsigned i = 0; i < emitter->graph->count; i++)
            if ((ir_opcode(function, node->scalars[i]) != IR_CONSTANT) == are_variables)
                vector = build_insert(emitter->builder, vector, i * ir_size(lane),
                                      scalar_in_lane(emitter, node, node->scalars[i], lane));
    return vector;
}

static Value load_piece(const Emitter *emitter, const Piece *piece, unsigned offset, IrType type) {
    IrFunction *function = emitter->graph->function;
    IrBuilder builder = piece->before ? ir_before(function, piece->before) : *emitter->builder;
    return build_load(&builder, type,
                      build_offset(&builder, piece->address, piece->offset + offset), 0);
}

// An instruction that widens can load its own operand, if that is no more than it needs.
static unsigned largest_load(const IrFunction *function, const Node *load) {
    unsigned size = widest_vector(function);
    VectorOperation widening = {IR_CONVERT_LANES_UNSIGNED, ir_vector_of_size(size), load->asked,
                                .from_lane = load->type};
    return ir_is_integer(load->type) && ir_is_smaller(load->type, load->asked) &&
                   has_vector_instruction(function, widening)
               ? size * ir_size(load->type) / ir_size(load->asked)
               : size;
}

// These bytes of the node's pieces. One that is smaller than any vector is loaded as a number.
static Value load_bytes(const Emitter *emitter, const Node *load, unsigned offset, unsigned size) {
    IrFunction *function = emitter->graph->function;
    unsigned piece_size = emitter->graph->count / load->piece_count * ir_size(load->type);
    bool is_element = piece_size == ir_size(load->type);
    unsigned largest = is_element || piece_size < SMALLEST_VECTOR
                           ? 2 * SMALLEST_VECTOR
                           : MAX(MIN(piece_size, largest_load(function, load)), SMALLEST_VECTOR);
    if (size > largest) {
        Value low = load_bytes(emitter, load, offset, size / 2);
        return build_concatenation(emitter->builder, low,
                                   load_bytes(emitter, load, offset + size / 2, size / 2));
    }
    if (piece_size >= size && size >= SMALLEST_VECTOR)
        return load_piece(emitter, &load->pieces[offset / piece_size], offset % piece_size,
                          ir_vector_of_size(size));
    Value vector = ir_undefined(function, ir_vector_of_size(MAX(size, SMALLEST_VECTOR)));
    IrType part = is_element ? load->type : ir_integer_of_size(piece_size);
    for (unsigned at = 0; at < size; at += piece_size)
        vector =
            build_insert(emitter->builder, vector, at,
                         load_piece(emitter, &load->pieces[(offset + at) / piece_size], 0, part));
    return vector;
}

// ---- Comparisons

// Numbers that are not negative and do not reach the sign bit have one order, signed or not.
static bool has_one_order(Span span, IrType lane) {
    return span.low >= 0 && is_within(span, span_of_type(lane, true));
}

Opcode extreme_in_lanes(const IrFunction *function, Opcode extreme, Span span, IrType lane) {
    bool is_least = is_minimum(extreme);
    Opcode with_sign = is_least ? IR_MINIMUM : IR_MAXIMUM;
    Opcode without = is_least ? IR_MINIMUM_UNSIGNED : IR_MAXIMUM_UNSIGNED;
    if (ir_is_floating(lane) || span.low < 0)
        return extreme;
    return has_one_order(span, lane) && !has_short_cut(function, without, lane) ? with_sign
                                                                                : without;
}

static Span span_of_operands(const Node *node, IrType type, bool is_signed) {
    return ir_is_floating(type)
               ? ANY_SPAN
               : join_spans(span_read_as(node->operands[0]->span, type, is_signed),
                            span_read_as(node->operands[1]->span, type, is_signed));
}

static Value build_comparison(const Emitter *emitter, const Node *test) {
    static const Condition with_sign[IR_CONDITION_COUNT] = {[IF_BELOW] = IF_LESS,
                                                            [IF_BELOW_EQUAL] = IF_LESS_EQUAL,
                                                            [IF_ABOVE] = IF_GREATER,
                                                            [IF_ABOVE_EQUAL] = IF_GREATER_EQUAL};
    IrType lane = ir_is_floating(test->operand_type) ? test->operand_type : test->lane;
    Condition condition = test->condition;
    Span both = span_of_operands(test, test->operand_type, is_signed_order(condition));
    if (!is_equality(condition) && both.low >= 0)
        condition = has_one_order(both, lane) ? with_sign[without_sign(condition)]
                                              : without_sign(condition);
    Value left = lanes_of(emitter, test->operands[0], lane);
    return build_lane_comparison(emitter->builder, condition, lane, left,
                                 lanes_of(emitter, test->operands[1], lane));
}

// ---- Moving bits

static Value build_shuffle(const Emitter *emitter, const Node *shuffle) {
    unsigned count = emitter->graph->count;
    unsigned room = lane_count(vector_type(emitter->graph, shuffle->lane), shuffle->lane);
    uint8_t order[LARGEST_VECTOR];
    memset(order, ANY_LANE, sizeof order);
    for (unsigned i = 0; i < count; i++)
        if (shuffle->order[i] != ANY_LANE)
            order[i] = shuffle->order[i] / count * room + shuffle->order[i] % count;
    Value first = lanes_of(emitter, shuffle->operands[0], shuffle->lane);
    return build_lane_shuffle(emitter->builder, shuffle->lane, first,
                              lanes_of(emitter, shuffle->operands[1], shuffle->lane), order);
}

static Value swap_bytes(IrBuilder *builder, IrType lane, Value vector) {
    uint8_t order[LARGEST_VECTOR];
    for (unsigned i = 0; i < COUNT_OF(order); i++)
        order[i] = i ^ (ir_size(lane) - 1);
    return build_lane_shuffle(builder, IR_I8, vector, vector, order);
}

// In lanes that are narrower than the type, the span tells whether the top bit is a sign.
static Value build_shift(const Emitter *emitter, Node *shift, Value vector) {
    IrBuilder *builder = emitter->builder;
    IrType lane = shift->lane;
    Node *counts = shift->operands[1];
    Opcode opcode = shift->opcode;
    unsigned limit = bits_in(shift->type) - 1;
    int64_t count;
    if (!is_constant_node(counts, &count)) {
        Value masked =
            counts->opcode == IR_BROADCAST
                ? build_immediate(builder, IR_AND,
                                  build_resize(builder, counts->scalar, IR_I32, false), limit)
                : build_lanes_immediate(builder, IR_AND, lane, lanes_of(emitter, counts, lane),
                                        limit);
        return build_lanes(builder, opcode, lane, vector, masked);
    }
    if (opcode == IR_ROTATE_RIGHT)
        return build_lanes_immediate(builder, IR_ROTATE_LEFT, lane, vector,
                                     -(uint64_t)count & limit);
    if (opcode == IR_SHIFT_RIGHT &&
        is_within(shift->operands[0]->span, (Span){0, span_of_type(shift->type, true).high}))
        opcode = IR_SHIFT_RIGHT_UNSIGNED;
    return build_lanes_immediate(builder, opcode, lane, vector,
                                 MIN(count & limit, bits_in(lane) - 1));
}

static Value build_extension(const Emitter *emitter, const Node *extension, Value vector) {
    IrType lane = extension->lane, from = extension->operand_type;
    if (!ir_is_smaller(from, lane))
        return vector;
    if (extension->opcode == IR_ZERO_EXTEND)
        return build_lanes_immediate(emitter->builder, IR_AND, lane, vector, ir_unsigned(from, -1));
    unsigned spare = bits_in(lane) - bits_in(from);
    vector = build_lanes_immediate(emitter->builder, IR_SHIFT_LEFT, lane, vector, spare);
    return build_lanes_immediate(emitter->builder, IR_SHIFT_RIGHT, lane, vector, spare);
}

// ---- The rest

// What lies beyond the lanes must not be converted, so they change width a step at a time.
static Value convert(const Emitter *emitter, Value vector, IrType from, IrType to, bool is_signed) {
    while (from != to) {
        bool is_padded = !fills_vector(emitter->graph, ir_is_smaller(from, to) ? from : to);
        IrType next = !is_padded                ? to
                      : ir_is_smaller(from, to) ? ir_integer_of_size(2 * ir_size(from))
                                                : ir_integer_of_size(ir_size(from) / 2);
        if (ir_is_smaller(next, from) && !fills_vector(emitter->graph, next))
            vector = build_vector_resize(emitter->builder, vector, IR_V128);
        vector = fitted(
            emitter, build_lane_conversion(emitter->builder, next, from, !is_signed, vector), next);
        from = next;
    }
    return vector;
}

static Value build_conversion(const Emitter *emitter, const Node *conversion) {
    IrType from = source_lane(conversion);
    bool is_signed =
        conversion->opcode != IR_INTEGER_TO_FLOAT ||
        is_within(span_read_as(conversion->operands[0]->span, conversion->operand_type, true),
                  span_of_type(from, true));
    Value vector = lanes_of(emitter, conversion->operands[0], from);
    return conversion->opcode == IR_REINTERPRET
               ? vector
               : convert(emitter, vector, from, conversion->lane, is_signed);
}

static Value build_distance(IrBuilder *builder, Value left, Value right) {
    Value greater = build_lanes(builder, IR_MAXIMUM_UNSIGNED, IR_I8, left, right);
    return build_lanes(builder, IR_SUBTRACT, IR_I8, greater,
                       build_lanes(builder, IR_MINIMUM_UNSIGNED, IR_I8, left, right));
}

static Value build_arithmetic(const Emitter *emitter, Node *node) {
    IrBuilder *builder = emitter->builder;
    IrType lane = node->lane;
    Opcode opcode = node->opcode;
    Value left = lanes_of(emitter, node->operands[0], lane);
    if (is_shift_or_rotation(opcode))
        return build_shift(emitter, node, left);
    Value right = node->operands[1] ? lanes_of(emitter, node->operands[1], lane) : 0;
    switch (opcode) {
    case IR_SELECT_LANES:
        return build_lane_choice(builder, lane, left, right,
                                 lanes_of(emitter, node->operands[2], lane));
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return build_extension(emitter, node, left);
    case IR_NOT: return build_lanes_immediate(builder, IR_XOR, lane, left, UINT64_MAX);
    case IR_BYTE_SWAP: return swap_bytes(builder, lane, left);
    case IR_SUM_DISTANCES: return build_distance(builder, left, right);
    case IR_MINIMUM:
    case IR_MAXIMUM:
    case IR_MINIMUM_UNSIGNED:
    case IR_MAXIMUM_UNSIGNED: {
        Span both = span_of_operands(node, node->type, is_signed_extreme(opcode));
        return build_lanes(builder, extreme_in_lanes(builder->function, opcode, both, lane), lane,
                           left, right);
    }
    default:
        return ir_opcode_properties[opcode] & OP_LANEWISE
                   ? build_lanes(builder, opcode, lane, left, right)
                   : build_short_cut(builder, opcode, lane, left, right);
    }
}

static Value build_node(const Emitter *emitter, Node *node) {
    switch (node->opcode) {
    case IR_LOAD: return load_bytes(emitter, node, 0, emitter->graph->count * ir_size(node->type));
    case IR_SHUFFLE: return build_shuffle(emitter, node);
    case IR_COMPARE_LANES: return build_comparison(emitter, node);
    default: break;
    }
    if (is_conversion(node->opcode))
        return build_conversion(emitter, node);
    Value product = node->opcode == IR_MULTIPLY ? build_long_product(emitter, node) : 0;
    return product ? product : build_arithmetic(emitter, node);
}

static Value build_in_lanes(const Emitter *emitter, Node *node, IrType lane) {
    if (node->opcode == IR_BROADCAST)
        return build_broadcast(emitter->builder, vector_type(emitter->graph, lane),
                               scalar_in_lane(emitter, node, node->scalar, lane));
    if (node->opcode == IR_INSERT)
        return build_gathered(emitter, node, lane);
    if (lane == node->lane)
        return build_node(emitter, node);
    Value packed = ir_is_smaller(lane, node->lane) ? build_packed(emitter, node, lane) : 0;
    return packed ? packed
                  : convert(emitter, lanes_of(emitter, node, node->lane), node->lane, lane,
                            node->span.low < 0);
}

// A mask that chooses among floating lanes is asked for in those.
Value lanes_of(const Emitter *emitter, Node *node, IrType lane) {
    if (ir_is_integer(node->type))
        lane = integer_lane(lane);
    if (!node->vectors[lane]) {
        uint32_t outer = emitter->builder->position;
        emitter->builder->position = node->position;
        node->vectors[lane] = build_in_lanes(emitter, node, lane);
        emitter->builder->position = outer;
    }
    return node->vectors[lane];
}

static void store_output(const Emitter *emitter, const Output *output) {
    IrBuilder *builder = emitter->builder;
    Value vector = lanes_of(emitter, output->node, output->type);
    unsigned size = ir_size(output->type), count = emitter->graph->count;
    if (output->stride == size) {
        if (!fills_vector(emitter->graph, output->type))
            vector = build_extract(builder, vector, 0, ir_integer_of_size(count * size));
        build_store(builder, build_offset(builder, output->address, output->offset), vector, 0);
        return;
    }
    for (unsigned i = 0; i < count; i++) {
        Value address = build_offset(builder, output->address, output->offset + i * output->stride);
        build_store(builder, address, build_extract(builder, vector, i * size, output->type), 0);
    }
}

// All that is loaded is loaded before anything is stored.
void build_graph(Graph *graph, IrBuilder *builder) {
    Emitter emitter = {graph, builder};
    for (unsigned i = 0; i < graph->output_count; i++)
        lanes_of(&emitter, graph->outputs[i].node, graph->outputs[i].type);
    for (unsigned i = 0; i < graph->reduction_count; i++)
        build_parts(&emitter, &graph->reductions[i]);
    for (unsigned i = 0; i < graph->output_count; i++)
        store_output(&emitter, &graph->outputs[i]);
}
