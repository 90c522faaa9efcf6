// Choosing each node's lanes. Narrow ones do more at a time, and changing between widths is work.
//
// The first walk goes from the results back to the leaves. It finds how many low bits of each node
// are wanted, and so the narrowest lanes that it could use. The second goes forwards, and widens a
// node where its operands and its users are both wider already. That narrows as early as can be,
// which is a loss where many wide values lead to one result. So a graph may ask to narrow late.
#include "cc1/opt/vectorize/graph.h"

static IrType wider_of(IrType first, IrType second) {
    return ir_is_smaller(first, second) ? second : first;
}

static IrType narrower_of(IrType first, IrType second) {
    return ir_is_smaller(first, second) ? first : second;
}

static IrType type_with_bits(unsigned bits) {
    return bits <= 8 ? IR_I8 : bits <= 16 ? IR_I16 : bits <= 32 ? IR_I32 : IR_I64;
}

void want_node(Node *node, unsigned bits, IrType lane) {
    node->wanted = MAX(node->wanted, MAX(bits, 1));
    node->asked = wider_of(node->asked, integer_lane(lane));
}

// The widest lanes in which the node's operation still means what it does in C.
static IrType widest_lane(const Node *node) {
    return node->opcode == IR_COMPARE_LANES ? integer_lane(node->operand_type) : node->type;
}

// For an operation that reads the whole of its operands, as signed or unsigned numbers.
static IrType lane_holding_operands(const Node *node, bool is_signed) {
    IrType type = widest_lane(node);
    Span both = span_read_as(node->operands[0]->span, type, is_signed);
    if (node->operands[1])
        both = join_spans(both, span_read_as(node->operands[1]->span, type, is_signed));
    return narrower_of(type, type_holding(both));
}

// As unsigned numbers, the negative ones come after all the others. They still do in any lanes that
// have room for them all: `byte - 48 < 10U` can be tested in bytes, since -48..207 are 256 numbers.
static IrType lane_telling_apart(const Node *test) {
    Span all =
        join_spans(join_spans(test->operands[0]->span, test->operands[1]->span), (Span){0, 0});
    uint64_t length = (uint64_t)all.high - all.low;
    return narrower_of(widest_lane(test),
                       length > UINT32_MAX ? IR_I64 : type_holding((Span){0, (int64_t)length}));
}

typedef struct Needs {
    IrType lane;   // the narrowest that will do
    unsigned bits; // of each operand
    bool is_fixed; // no wider lane will do
} Needs;

// A shift to the right brings higher bits down, so it wants `count` more than its own users do.
static Needs needs_of_shift(const Node *shift, Needs usual) {
    int64_t count;
    if (!is_constant_node(shift->operands[1], &count))
        return (Needs){shift->type, bits_in(shift->type), true};
    count &= bits_in(shift->type) - 1;
    if (shift->opcode == IR_SHIFT_LEFT)
        return (Needs){wider_of(usual.lane, type_with_bits(count + 1)), .bits = usual.bits};
    unsigned bits = MIN(usual.bits + count, bits_in(shift->type));
    Span value =
        span_read_as(shift->operands[0]->span, shift->type, shift->opcode == IR_SHIFT_RIGHT);
    return (Needs){narrower_of(type_with_bits(bits), type_holding(value)), .bits = bits};
}

static Needs needs_of_comparison(const Node *test) {
    unsigned all = bits_in(test->operand_type);
    if (ir_is_floating(test->operand_type))
        return (Needs){widest_lane(test), all, true};
    IrType holding = lane_holding_operands(test, true), lane = lane_telling_apart(test);
    if (is_signed_order(test->condition))
        return (Needs){holding, .bits = all};
    return ir_is_smaller(lane, holding) ? (Needs){lane, bits_in(lane), true}
                                        : (Needs){lane, .bits = all};
}

static Needs needs_of_integer(const Node *node) {
    unsigned bits = MIN(node->wanted, bits_in(node->type)), all = bits_in(widest_lane(node));
    Needs usual = {narrower_of(type_with_bits(bits), type_holding(node->span)), .bits = bits};
    int64_t mask;
    switch (node->opcode) {
    case IR_BROADCAST:
    case IR_INSERT:
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_OR:
    case IR_XOR:
    case IR_NEGATE:
    case IR_NOT:
    case IR_SELECT_LANES:
    case IR_SHUFFLE: return usual;
    case IR_AND:
        if (is_constant_node(node->operands[1], &mask) && mask > 0)
            usual.bits = MIN(bits, 64U - __builtin_clzll(mask));
        return usual;
    case IR_MULTIPLY: return (Needs){wider_of(usual.lane, IR_I16), .bits = bits};
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: return needs_of_shift(node, usual);
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return (Needs){usual.lane, .bits = MIN(bits, bits_in(node->operand_type))};
    case IR_COMPARE_LANES: return needs_of_comparison(node);
    case IR_MINIMUM:
    case IR_MAXIMUM: return (Needs){lane_holding_operands(node, true), .bits = all};
    case IR_MINIMUM_UNSIGNED:
    case IR_MAXIMUM_UNSIGNED: return (Needs){lane_holding_operands(node, false), .bits = all};
    case IR_ABSOLUTE:
        return (Needs){narrower_of(node->type, type_holding(join_spans(node->operands[0]->span,
                                                                       (Span){-1, 0}))),
                       .bits = all};
    default: return (Needs){node->type, 64, true};
    }
}

static Needs needs_of(const Node *node) {
    return ir_is_integer(node->type) ? needs_of_integer(node) : (Needs){node->type, 64, true};
}

IrType source_lane(const Node *conversion) {
    if (conversion->opcode != IR_INTEGER_TO_FLOAT)
        return conversion->operand_type;
    return ir_promoted(
        type_holding(span_read_as(conversion->operands[0]->span, conversion->operand_type, true)));
}

static void want_operands(Node *node) {
    Needs needs = needs_of(node);
    node->lane = needs.lane;
    IrType asked = needs.is_fixed
                       ? integer_lane(needs.lane)
                       : narrower_of(wider_of(needs.lane, node->asked), widest_lane(node));
    if (is_conversion(node->opcode))
        asked = source_lane(node);
    for (int i = 0; i < MOST_NODE_OPERANDS && node->operands[i]; i++) {
        bool is_mask = node->opcode == IR_SELECT_LANES && !i;
        want_node(node->operands[i], is_mask ? 64 : needs.bits, asked);
    }
}

// What is put together from scalars can have any lanes.
static bool is_made_to_order(const Node *node) {
    return node->opcode == IR_BROADCAST || node->opcode == IR_INSERT;
}

// Bits that nobody wants may be rubbish. They are not if the lanes hold the whole of the value, and
// none came in with the operands.
static bool is_exact(const Node *node) {
    if (is_made_to_order(node) || node->opcode == IR_COMPARE_LANES || is_extreme(node->opcode) ||
        node->wanted >= bits_in(node->type))
        return true;
    bool shifts_right = node->opcode == IR_SHIFT_RIGHT || node->opcode == IR_SHIFT_RIGHT_UNSIGNED;
    Span whole = shifts_right ? node->operands[0]->span : node->span;
    if (node->lane != node->type && ir_is_smaller(node->lane, type_holding(whole)))
        return false;
    bool has_exact_operands = true;
    for (int i = 0; i < MOST_NODE_OPERANDS && node->operands[i]; i++)
        has_exact_operands &= node->operands[i]->is_exact;
    return has_exact_operands || node->wanted >= bits_in(node->lane);
}

static void settle_lane(const Graph *graph, Node *node) {
    IrType given = IR_I8;
    for (int i = 0; i < MOST_NODE_OPERANDS && node->operands[i]; i++)
        if (!is_made_to_order(node->operands[i]))
            given = wider_of(given, integer_lane(node->operands[i]->lane));
    IrType offered = graph->narrows_late ? given : narrower_of(given, node->asked);
    if (!needs_of(node).is_fixed)
        node->lane = wider_of(node->lane, narrower_of(offered, widest_lane(node)));
    node->is_exact = is_exact(node);
}

unsigned choose_lanes(Graph *graph) {
    unsigned widest = 0;
    for (const Output *at = graph->outputs; at < graph->outputs + graph->output_count; at++) {
        want_node(at->node, bits_in(at->type), at->type);
        widest = MAX(widest, ir_size(at->type));
    }
    for (unsigned i = 0; i < graph->reduction_count; i++)
        widest = MAX(widest, want_reduction(graph, &graph->reductions[i]));
    for (Node *node = graph->last; node; node = node->earlier)
        if (node->wanted)
            want_operands(node);
    for (Node *node = graph->first; node; node = node->later) {
        if (!node->wanted)
            continue;
        settle_lane(graph, node);
        if (is_conversion(node->opcode))
            widest = MAX(widest, ir_size(source_lane(node)));
        if (!is_made_to_order(node))
            widest = MAX(widest, ir_size(node->lane));
    }
    return widest;
}
