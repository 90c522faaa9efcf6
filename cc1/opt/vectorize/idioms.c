// C has no operator for a minimum, an average or the upper half of a product, and processors have
// an instruction for each. These rules find them among the nodes, where the spans are known.
#include "cc1/opt/vectorize/graph.h"

static bool is_number(const Node *node, int64_t wanted) {
    int64_t integer;
    return is_constant_node(node, &integer) && integer == wanted;
}

// ---- Choices

static const Opcode extremes[IR_CONDITION_COUNT] = {
    [IF_LESS] = IR_MINIMUM,           [IF_LESS_EQUAL] = IR_MINIMUM,
    [IF_GREATER] = IR_MAXIMUM,        [IF_GREATER_EQUAL] = IR_MAXIMUM,
    [IF_BELOW] = IR_MINIMUM_UNSIGNED, [IF_BELOW_EQUAL] = IR_MINIMUM_UNSIGNED,
    [IF_ABOVE] = IR_MAXIMUM_UNSIGNED, [IF_ABOVE_EQUAL] = IR_MAXIMUM_UNSIGNED};

static bool is_strict(Condition condition) {
    return without_sign(condition) == IF_BELOW || without_sign(condition) == IF_ABOVE;
}

static bool is_upper_limit(Condition condition) {
    return without_sign(condition) == IF_BELOW || without_sign(condition) == IF_BELOW_EQUAL;
}

// Whether `x CONDITION limit` divides the numbers at `bound`, as `x < 256` does at 255 and at 256.
static bool divides_at(Condition condition, IrType type, const Node *limit, const Node *bound) {
    int64_t first, second;
    if (limit == bound)
        return true;
    if (!is_constant_node(limit, &first) || !is_constant_node(bound, &second))
        return false;
    bool is_signed = is_signed_order(condition);
    first = span_read_as(limit->span, type, is_signed).low;
    second = span_read_as(bound->span, type, is_signed).low;
    if (first == INT64_MIN || second == INT64_MIN)
        return false;
    return first == second ||
           (is_strict(condition) == is_upper_limit(condition) ? first - 1 == second
                                                              : second - 1 == first);
}

// The choice is `tested CONDITION limit ? kept : bound`. What is kept may have been limited on the
// other side already, as in `x >= 0 ? min(x, 255) : 0`.
static Node *find_limit(Graph *graph, IrType type, Condition condition, Node *tested, Node *limit,
                        Node *kept, Node *bound) {
    Opcode extreme = extremes[condition];
    int64_t inner, outer;
    bool is_clamped =
        is_signed_order(condition) && kept->opcode == extremes[opposite_condition(condition)] &&
        kept->type == type && kept->operands[0] == tested &&
        is_constant_node(kept->operands[1], &inner) && is_constant_node(bound, &outer) &&
        (extreme == IR_MINIMUM ? ir_wrap(type, inner) <= ir_wrap(type, outer)
                               : ir_wrap(type, inner) >= ir_wrap(type, outer));
    return (kept == tested || is_clamped) && divides_at(condition, type, limit, bound)
               ? operation_node(graph, extreme, type, kept, bound)
               : NULL;
}

static Node *find_absolute(Graph *graph, const Node *choice) {
    const Node *test = choice->operands[0];
    bool is_negative_first = is_upper_limit(test->condition);
    Node *plain = choice->operands[1 + is_negative_first];
    const Node *negation = choice->operands[2 - is_negative_first];
    return is_signed_order(test->condition) && test->operands[0] == plain &&
                   negation->opcode == IR_NEGATE && negation->type == test->operand_type &&
                   choice->type == test->operand_type && negation->operands[0] == plain &&
                   divides_at(test->condition, choice->type, test->operands[1],
                              constant_node(graph, choice->type, 0))
               ? operation_node(graph, IR_ABSOLUTE, choice->type, plain, NULL)
               : NULL;
}

// Of two zeros it matters which is chosen, and a NaN fails the opposite test as well.
static Node *find_floating_extreme(Graph *graph, const Node *choice) {
    const Node *test = choice->operands[0];
    Node *if_true = choice->operands[1], *if_false = choice->operands[2];
    bool is_swapped = test->operands[0] != if_true;
    Condition condition = is_swapped ? swapped_condition(test->condition) : test->condition;
    return test->operands[is_swapped] == if_true && test->operands[!is_swapped] == if_false &&
                   (is_strict(condition) || (is_allowed(graph->function, MAY_ASSUME_FINITE) &&
                                             is_allowed(graph->function, MAY_IGNORE_ZERO_SIGNS)))
               ? operation_node(graph, extremes[condition], choice->type, if_true, if_false)
               : NULL;
}

// a >= b ? a - b : 0. A scalar b may be any size, since a limit on it costs the loop nothing.
static Node *find_floored_difference(Graph *graph, const Node *choice) {
    const Node *test = choice->operands[0];
    bool is_zero_first = is_number(choice->operands[1], 0);
    const Node *difference = choice->operands[1 + is_zero_first];
    if (difference->opcode != IR_SUBTRACT || difference->type != test->operand_type ||
        !is_number(choice->operands[2 - is_zero_first], 0))
        return NULL;
    Node *left = difference->operands[0], *right = difference->operands[1];
    bool is_swapped = test->operands[0] != left;
    bool holds_if_less = is_upper_limit(test->condition) != is_swapped; // left than right
    IrType lane = type_holding(left->span);
    if (test->operands[is_swapped] != left || test->operands[!is_swapped] != right ||
        holds_if_less != is_zero_first || left->span.low < 0 ||
        !has_short_cut(graph->function, IR_SUBTRACT_SATURATING_UNSIGNED, lane))
        return NULL;
    if (right->opcode == IR_BROADCAST && !is_signed_order(test->condition))
        right = operation_node(graph, IR_MINIMUM_UNSIGNED, test->operand_type, right,
                               constant_node(graph, IR_I32, span_of_type(lane, false).high));
    return fits(right, lane, false)
               ? add_node(graph, (Node){IR_SUBTRACT_SATURATING_UNSIGNED, lane,
                                        .operands = {left, right}, .span = {0, left->span.high}})
               : NULL;
}

static Node *find_in_choice(Graph *graph, const Node *choice) {
    const Node *test = choice->operands[0];
    if (test->opcode != IR_COMPARE_LANES || !extremes[test->condition] ||
        ir_is_integer(test->operand_type) != ir_is_integer(choice->type))
        return NULL;
    if (ir_is_floating(choice->type))
        return find_floating_extreme(graph, choice);
    if (ir_is_smaller(test->operand_type, choice->type))
        return NULL;
    Node *found = NULL;
    for (int way = 0; way < 4 && !found; way++) {
        bool is_opposite = way & 1, is_swapped = way & 2;
        Condition condition = is_swapped ? swapped_condition(test->condition) : test->condition;
        found = find_limit(graph, test->operand_type,
                           is_opposite ? opposite_condition(condition) : condition,
                           test->operands[is_swapped], test->operands[!is_swapped],
                           choice->operands[1 + is_opposite], choice->operands[2 - is_opposite]);
    }
    found = found ? found : find_absolute(graph, choice);
    return found ? found : find_floored_difference(graph, choice);
}

// ---- Arithmetic

static Node *find_distance(Graph *graph, const Node *absolute) {
    const Node *difference = absolute->operands[0];
    if (difference->opcode != IR_SUBTRACT || !fits(difference->operands[0], IR_I8, false) ||
        !fits(difference->operands[1], IR_I8, false))
        return NULL;
    return add_node(graph, (Node){IR_SUM_DISTANCES, IR_I8, .span = span_of_type(IR_I8, false),
                                  .operands = {difference->operands[0], difference->operands[1]}});
}

// A sum or a difference that is clamped to just what its operands' type can hold.
static Node *find_saturation(Graph *graph, const Node *clamped) {
    Span limits = {INT64_MIN, INT64_MAX};
    const Node *node = clamped;
    int64_t bound;
    for (; is_extreme(node->opcode); node = node->operands[0]) {
        bool is_signed = is_signed_extreme(node->opcode);
        if (!is_constant_node(node->operands[1], &bound) ||
            (!is_signed && MIN(bound, node->operands[0]->span.low) < 0) ||
            !is_within(join_spans(node->operands[0]->span, node->operands[1]->span),
                       span_of_type(node->type, true)))
            return NULL;
        if (is_minimum(node->opcode))
            limits.high = MIN(limits.high, bound);
        else
            limits.low = MAX(limits.low, bound);
    }
    if (node->opcode != IR_ADD && node->opcode != IR_SUBTRACT)
        return NULL;
    Span both = join_spans(node->operands[0]->span, node->operands[1]->span);
    IrType lane = type_holding(both);
    Span all = span_of_type(lane, both.low < 0);
    Opcode opcode = node->opcode == IR_ADD
                        ? (both.low < 0 ? IR_ADD_SATURATING : IR_ADD_SATURATING_UNSIGNED)
                        : (both.low < 0 ? IR_SUBTRACT_SATURATING : IR_SUBTRACT_SATURATING_UNSIGNED);
    bool does_same = MAX(limits.low, node->span.low) == MAX(all.low, node->span.low) &&
                     MIN(limits.high, node->span.high) == MIN(all.high, node->span.high);
    return does_same && has_short_cut(graph->function, opcode, lane)
               ? add_node(graph, (Node){opcode, lane, .span = clamped->span,
                                        .operands = {node->operands[0], node->operands[1]}})
               : NULL;
}

// The simplifier swaps the bytes of a short by swapping those of an int.
static Node *find_short_swap(Graph *graph, const Node *shift) {
    const Node *swap = shift->operands[0];
    if (shift->opcode != IR_SHIFT_RIGHT_UNSIGNED || shift->type != IR_I32 ||
        swap->opcode != IR_BYTE_SWAP || swap->type != IR_I32 || !is_number(shift->operands[1], 16))
        return NULL;
    return add_node(graph, (Node){IR_BYTE_SWAP, IR_I16, .operands = {swap->operands[0]},
                                  .span = span_of_type(IR_I16, false)});
}

// (a + b + 1) >> 1
static Node *find_average(Graph *graph, const Node *shift) {
    const Node *rounded = shift->operands[0];
    if (!is_number(shift->operands[1], 1) || rounded->opcode != IR_ADD ||
        !is_number(rounded->operands[1], 1) || rounded->operands[0]->opcode != IR_ADD)
        return NULL;
    Node *left = rounded->operands[0]->operands[0], *right = rounded->operands[0]->operands[1];
    Span both = join_spans(left->span, right->span);
    IrType lane = type_holding(both);
    if (both.low < 0 || !ir_is_smaller(lane, shift->type) ||
        !has_short_cut(graph->function, IR_AVERAGE, lane))
        return NULL;
    return add_node(graph, (Node){IR_AVERAGE, lane, .operands = {left, right}, .span = both});
}

// The upper half of a product of two numbers of type `half`; NULL if they are not such. A constant
// that is too large to be signed is taken as negative, which takes the other factor off once.
static Node *high_product(Graph *graph, IrType half, Node *left, Node *right) {
    Span span = span_of_operation(IR_MULTIPLY, IR_I64, left->span, right->span);
    bool is_unsigned = fits(left, half, false) && fits(right, half, false);
    int64_t factor;
    span = span_of_operation(is_unsigned ? IR_SHIFT_RIGHT_UNSIGNED : IR_SHIFT_RIGHT, IR_I64, span,
                             (Span){bits_in(half), bits_in(half)});
    if (is_unsigned || (fits(left, half, true) && fits(right, half, true)))
        return add_node(graph, (Node){is_unsigned ? IR_MULTIPLY_HIGH_UNSIGNED : IR_MULTIPLY_HIGH,
                                      half, .operands = {left, right}, .span = span});
    if (!fits(left, half, true) || !is_constant_node(right, &factor) || !fits(right, half, false))
        return NULL;
    Node *high = high_product(graph, half, left, constant_node(graph, half, factor));
    return add_node(graph,
                    (Node){IR_ADD, ir_promoted(half), .operands = {high, left}, .span = span});
}

// A product that is shifted right, as division by a constant has become. Taking its upper half does
// part of the shift, and `rest` is what remains. If that is negative, the factor is raised instead.
static Node *find_high_product(Graph *graph, const Node *shift) {
    const Node *product = shift->operands[0];
    bool is_signed = shift->opcode == IR_SHIFT_RIGHT;
    int64_t count, factor;
    if (product->opcode != IR_MULTIPLY || product->type != shift->type ||
        !is_constant_node(shift->operands[1], &count) || count <= 0 ||
        count >= bits_in(shift->type))
        return NULL;
    Node *left = product->operands[0];
    bool are_unsigned = left->span.low >= 0 && product->operands[1]->span.low >= 0;
    if (is_signed ? !fits(product, shift->type, true) || product->span.low == INT64_MIN
                  : !are_unsigned)
        return NULL;
    for (unsigned size = 2; size < ir_size(shift->type); size *= 2) {
        IrType half = ir_integer_of_size(size);
        Node *right = product->operands[1];
        int64_t rest = count - bits_in(half);
        if (ir_size(type_holding(product->span)) <= size || rest >= bits_in(half))
            continue;
        if (rest < 0 && is_constant_node(right, &factor) && fits(right, half, factor < 0))
            right = constant_node(graph, IR_I64, (uint64_t)factor << -rest);
        else if (rest < 0)
            continue;
        Node *high = high_product(graph, half, left, right);
        if (high)
            return rest > 0 ? operation_node(graph, shift->opcode, shift->type, high,
                                             constant_node(graph, IR_I32, rest))
                            : high;
    }
    return NULL;
}

Node *find_idiom(Graph *graph, const Node *model) {
    switch (model->opcode) {
    case IR_SELECT_LANES: return find_in_choice(graph, model);
    case IR_ABSOLUTE: return find_distance(graph, model);
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: {
        Node *found = find_average(graph, model);
        found = found ? found : find_short_swap(graph, model);
        return found ? found : find_high_product(graph, model);
    }
    default: return is_extreme(model->opcode) ? find_saturation(graph, model) : NULL;
    }
}
