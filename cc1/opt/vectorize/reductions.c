// A reduction joins many terms into one number: their sum, their greatest, their bits. The order
// does not matter, so each lane keeps a part of its own, and the parts are joined once at the end.
//
// Nor does it matter which lane a term goes to. That lets one instruction add up eight bytes, or
// multiply pairs of shorts and add them, without first widening each to a lane of its own.
#include "cc1/opt/vectorize/graph.h"

bool is_combiner(Opcode opcode) {
    return opcode == IR_ADD || opcode == IR_MULTIPLY || ir_opcode_properties[opcode] & OP_BITWISE ||
           is_extreme(opcode);
}

bool may_reorder(const IrFunction *function, Opcode combiner, IrType type) {
    if (ir_is_integer(type))
        return true;
    return is_extreme(combiner) ? is_allowed(function, MAY_ASSUME_FINITE) &&
                                      is_allowed(function, MAY_IGNORE_ZERO_SIGNS)
                                : is_allowed(function, MAY_REASSOCIATE);
}

uint64_t identity_bits(Opcode combiner, IrType type) {
    uint64_t sign = lane_sign_bit(type);
    if (ir_is_floating(type)) {
        uint64_t one = ir_floating_number(type, 1).low, infinity = one | sign >> 1;
        return combiner == IR_MULTIPLY  ? one
               : combiner == IR_ADD     ? sign
               : combiner == IR_MINIMUM ? infinity
                                        : infinity | sign;
    }
    switch (combiner) {
    case IR_MULTIPLY: return 1;
    case IR_AND:
    case IR_MINIMUM_UNSIGNED: return UINT64_MAX;
    case IR_MINIMUM: return sign - 1;
    case IR_MAXIMUM: return sign;
    default: return 0;
    }
}

// ---- Sums of integers

typedef enum Manner {
    AS_LANES,     // each term has a lane as wide as the sum's
    AS_TWO_TERMS, // it is a sum itself, whose operands each have a manner
    AS_DISTANCES, // |a - b| of bytes, eight to a lane
    AS_BYTES,     // the same, with b = 0
    AS_PRODUCTS,  // a * b of shorts, two to a lane
    AS_SHORTS     // the same, with b = 1
} Manner;

// Whether the node comes straight from lanes of at most this width.
static bool is_narrow(const Node *node, IrType type, unsigned depth) {
    enum { DEEPEST = 3 };
    if (node->opcode == IR_BROADCAST || !ir_is_smaller(type, node->type))
        return true;
    bool is = node->operands[0] && depth < DEEPEST;
    for (int i = 0; is && i < MOST_NODE_OPERANDS && node->operands[i]; i++)
        is = is_narrow(node->operands[i], type, depth + 1);
    return is;
}

static Manner manner_of(const Graph *graph, const Reduction *sum, const Node *term,
                        unsigned depth) {
    enum { DEEPEST = 6 };
    const IrFunction *function = graph->function;
    if (sum->combiner != IR_ADD || !ir_is_integer(sum->lane))
        return AS_LANES;
    if (fills_vector(graph, IR_I8) && sum->lane != IR_I8 && fits(term, IR_I8, false) &&
        is_narrow(term, IR_I8, 0) && has_short_cut(function, IR_SUM_DISTANCES, IR_I8))
        return term->opcode == IR_SUM_DISTANCES ? AS_DISTANCES : AS_BYTES;
    bool has_pairs = fills_vector(graph, IR_I16) && sum->lane == IR_I32 &&
                     has_short_cut(function, IR_SUM_PRODUCTS, IR_I16);
    bool is_whole = !ir_is_smaller(term->type, sum->lane);
    if (has_pairs && is_whole && term->opcode == IR_MULTIPLY &&
        fits(term->operands[0], IR_I16, true) && fits(term->operands[1], IR_I16, true))
        return AS_PRODUCTS;
    if (is_whole && term->opcode == IR_ADD && depth < DEEPEST &&
        manner_of(graph, sum, term->operands[0], depth + 1) != AS_LANES)
        return AS_TWO_TERMS;
    return has_pairs && fits(term, IR_I16, true) && is_narrow(term, IR_I16, 0) ? AS_SHORTS
                                                                               : AS_LANES;
}

static unsigned want_term(const Graph *graph, const Reduction *reduction, Node *term,
                          unsigned depth) {
    Manner manner = manner_of(graph, reduction, term, depth);
    if (manner == AS_TWO_TERMS) {
        unsigned first = want_term(graph, reduction, term->operands[0], depth + 1);
        unsigned second = want_term(graph, reduction, term->operands[1], depth + 1);
        return MAX(first, second);
    }
    IrType lane = manner == AS_LANES                             ? reduction->lane
                  : manner == AS_DISTANCES || manner == AS_BYTES ? IR_I8
                                                                 : IR_I16;
    if (manner == AS_DISTANCES || manner == AS_PRODUCTS) {
        want_node(term->operands[0], bits_in(lane), lane);
        want_node(term->operands[1], bits_in(lane), lane);
    } else {
        want_node(term, bits_in(lane), lane);
    }
    return ir_size(lane);
}

// An extreme reads its terms as numbers of its own type and sign.
static Span span_of_terms(const Reduction *reduction) {
    Span span = reduction->term->span;
    return is_extreme(reduction->combiner) && ir_is_integer(reduction->type)
               ? span_read_as(span, reduction->type, is_signed_extreme(reduction->combiner))
               : span;
}

// Only a sum or a product can outgrow its terms.
unsigned want_reduction(const Graph *graph, Reduction *reduction) {
    Opcode combiner = reduction->lane_combiner = reduction->combiner;
    Span span = span_of_terms(reduction);
    IrType lane = reduction->type;
    if (ir_is_integer(lane) && !reduction->is_serial) {
        unsigned size = reduction->wanted / 8;
        if (combiner != IR_ADD && combiner != IR_MULTIPLY)
            size = MIN(size, ir_size(type_holding(span)));
        lane = ir_integer_of_size(MAX(size, SMALLEST_VECTOR / graph->count));
    }
    reduction->lane = lane;
    if (is_extreme(combiner))
        reduction->lane_combiner = extreme_in_lanes(graph->function, combiner, span, lane);
    return want_term(graph, reduction, reduction->term, 0);
}

// ---- Building

static Value shrink(IrBuilder *builder, const Reduction *reduction, Value parts, unsigned size) {
    while (ir_size(ir_type_of(builder->function, parts)) > size) {
        Value low = build_half(builder, parts, 0);
        parts = build_more_parts(builder, reduction, low, build_half(builder, parts, 1));
    }
    return parts;
}

static Value build_term(const Emitter *emitter, const Reduction *reduction, Node *term,
                        unsigned depth) {
    IrBuilder *builder = emitter->builder;
    Graph *graph = emitter->graph;
    Manner manner = manner_of(graph, reduction, term, depth);
    if (manner == AS_LANES)
        return lanes_of(emitter, term, reduction->lane);
    if (manner == AS_TWO_TERMS) {
        Value first = build_term(emitter, reduction, term->operands[0], depth + 1);
        Value second = build_term(emitter, reduction, term->operands[1], depth + 1);
        first = shrink(builder, reduction, first, ir_size(ir_type_of(graph->function, second)));
        second = shrink(builder, reduction, second, ir_size(ir_type_of(graph->function, first)));
        return build_more_parts(builder, reduction, first, second);
    }
    bool is_of_bytes = manner == AS_DISTANCES || manner == AS_BYTES;
    bool is_of_pairs = manner == AS_DISTANCES || manner == AS_PRODUCTS;
    IrType lane = is_of_bytes ? IR_I8 : IR_I16;
    Value left = lanes_of(emitter, is_of_pairs ? term->operands[0] : term, lane);
    Value right = is_of_pairs ? lanes_of(emitter, term->operands[1], lane)
                              : ir_uniform_constant(graph->function, vector_type(graph, lane), lane,
                                                    !is_of_bytes);
    return build_short_cut(builder, is_of_bytes ? IR_SUM_DISTANCES : IR_SUM_PRODUCTS, lane, left,
                           right);
}

void build_parts(const Emitter *emitter, Reduction *reduction) {
    Value parts = build_term(emitter, reduction, reduction->term, 0);
    reduction->count = emitter->graph->count;
    reduction->parts = reduction->is_serial ? parts
                                            : shrink(emitter->builder, reduction, parts,
                                                     widest_vector(emitter->graph->function));
}

Value neutral_parts(IrFunction *function, const Reduction *reduction) {
    return ir_uniform_constant(function, ir_type_of(function, reduction->parts), reduction->lane,
                               identity_bits(reduction->lane_combiner, reduction->lane));
}

Value build_more_parts(IrBuilder *builder, const Reduction *reduction, Value earlier, Value parts) {
    return build_lanes(builder, reduction->lane_combiner, reduction->lane, earlier, parts);
}

static Value join_in_order(IrBuilder *builder, const Reduction *reduction, Value parts,
                           Value total) {
    IrType type = reduction->type;
    if (reduction->combiner == IR_COPY)
        return build_extract(builder, parts, (reduction->count - 1) * ir_size(type), type);
    for (unsigned i = 0; i < reduction->count; i++)
        total = build_binary(builder, reduction->combiner, total,
                             build_extract(builder, parts, i * ir_size(type), type));
    return total;
}

Value build_total(IrBuilder *builder, const Reduction *reduction, Value parts, Value start) {
    static const Condition keeps_first[IR_OPCODE_COUNT] = {[IR_MINIMUM] = IF_LESS,
                                                           [IR_MAXIMUM] = IF_GREATER,
                                                           [IR_MINIMUM_UNSIGNED] = IF_BELOW,
                                                           [IR_MAXIMUM_UNSIGNED] = IF_ABOVE};
    IrType type = reduction->type;
    if (reduction->is_serial)
        return join_in_order(builder, reduction, parts, start);
    Value total = ir_type_of(builder->function, parts) == IR_V64 && ir_size(reduction->lane) == 8
                      ? build_convert(builder, IR_REINTERPRET, reduction->lane, parts)
                      : build_reduction(builder, reduction->lane_combiner, reduction->lane, parts);
    if (ir_is_integer(type))
        total = build_resize(builder, total, type, span_of_terms(reduction).low < 0);
    if (!start)
        return total;
    if (!is_extreme(reduction->combiner))
        return build_binary(builder, reduction->combiner, start, total);
    Condition condition = keeps_first[reduction->combiner];
    if (ir_is_integer(type))
        return build_select(builder, build_compare(builder, condition, total, start), total, start);
    Value choice = BUILD(builder, IR_FLOATING_SELECT, type, total, start, total, start);
    ir_at(builder->function, choice)->condition = condition;
    return choice;
}
