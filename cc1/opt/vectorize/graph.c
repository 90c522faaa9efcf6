// Making the nodes of a graph. Equal ones are made once, so that a pointer can be compared for a
// value. A condition, which is 1 or 0 in C, is a negated mask here; the negations mostly cancel.
#include "cc1/opt/vectorize/graph.h"

static bool is_same_node(const Graph *graph, const Node *node, const Node *model) {
    return node->opcode == model->opcode && node->type == model->type &&
           node->operand_type == model->operand_type && node->condition == model->condition &&
           memcmp(node->operands, model->operands, sizeof node->operands) == 0 &&
           node->order == model->order && node->scalars == model->scalars &&
           node->pieces == model->pieces && node->span.low == model->span.low &&
           node->span.high == model->span.high &&
           ir_same_value(graph->function, node->scalar, model->scalar);
}

Node *add_node(Graph *graph, Node model) {
    if (model.opcode != IR_BROADCAST && ir_is_integer(model.type) &&
        model.span.low == model.span.high)
        return constant_node(graph, IR_I64, model.span.low);
    for (Node *node = graph->last; node; node = node->earlier)
        if (is_same_node(graph, node, &model))
            return node;
    for (int i = 0; i < MOST_NODE_OPERANDS && model.operands[i]; i++)
        model.phis |= model.operands[i]->phis;
    model.position = graph->position;
    model.earlier = graph->last;
    Node *node = arena_copy(graph->arena, &model, sizeof model);
    *(graph->last ? &graph->last->later : &graph->first) = node;
    graph->size++;
    return graph->last = node;
}

// ---- Leaves

Node *uniform_node(Graph *graph, Value scalar) {
    return add_node(graph,
                    (Node){IR_BROADCAST, ir_type_of(graph->function, scalar), .scalar = scalar,
                           .span = span_of_scalar(graph->function, scalar)});
}

Node *constant_node(Graph *graph, IrType type, uint64_t bits) {
    return uniform_node(graph, ir_constant(graph->function, type, bits));
}

Node *gathered_node(Graph *graph, const Value *scalars) {
    const IrFunction *function = graph->function;
    size_t size = graph->count * sizeof *scalars;
    Node model = {IR_INSERT, ir_type_of(function, *scalars),
                  .span = span_of_scalar(function, *scalars)};
    bool is_uniform = true;
    for (unsigned i = 1; i < graph->count; i++) {
        is_uniform &= ir_same_value(function, scalars[i], *scalars);
        model.span = join_spans(model.span, span_of_scalar(function, scalars[i]));
    }
    if (is_uniform)
        return uniform_node(graph, *scalars);
    for (Node *node = graph->last; node; node = node->earlier)
        if (node->scalars && memcmp(node->scalars, scalars, size) == 0)
            return node;
    model.scalars = arena_copy(graph->arena, scalars, size);
    return add_node(graph, model);
}

Node *loaded_node(Graph *graph, IrType type, const Piece *pieces, unsigned piece_count) {
    for (Node *node = graph->last; node; node = node->earlier) {
        bool is_same = node->piece_count == piece_count && node->type == type;
        for (unsigned i = 0; is_same && i < piece_count; i++)
            is_same = node->pieces[i].address == pieces[i].address &&
                      node->pieces[i].offset == pieces[i].offset &&
                      node->pieces[i].before == pieces[i].before;
        if (is_same)
            return node;
    }
    return add_node(
        graph, (Node){IR_LOAD, type, .piece_count = piece_count, .span = ANY_SPAN,
                      .pieces = arena_copy(graph->arena, pieces, piece_count * sizeof *pieces)});
}

// ---- Operations

Node *shuffled_node(Graph *graph, IrType type, Node *first, Node *second, const uint8_t *order) {
    bool is_first = true, is_second = true;
    for (unsigned i = 0; i < graph->count; i++) {
        is_first &= order[i] == ANY_LANE || order[i] == i;
        is_second &= order[i] == ANY_LANE || order[i] == graph->count + i;
    }
    if (is_first || is_second || (first == second && first->opcode == IR_BROADCAST))
        return is_first ? first : second;
    return add_node(graph, (Node){IR_SHUFFLE, type, .operands = {first, second},
                                  .order = ir_lasting_bytes(order, graph->count),
                                  .span = join_spans(first->span, second->span)});
}

Node *extended_node(Graph *graph, Node *operand, IrType from, bool is_signed) {
    if (fits(operand, from, is_signed))
        return operand;
    return add_node(graph, (Node){is_signed ? IR_SIGN_EXTEND : IR_ZERO_EXTEND, IR_I64, from,
                                  .operands = {operand},
                                  .span = span_read_as(operand->span, from, is_signed)});
}

// The mask that the node is the negation of, or NULL.
static Node *negated_mask(const Node *node) {
    return node && node->opcode == IR_NEGATE && is_within(node->operands[0]->span, (Span){-1, 0})
               ? node->operands[0]
               : NULL;
}

static Node *fold_conditions(Graph *graph, Opcode opcode, IrType type, Node *left, Node *right) {
    Node *first = negated_mask(left), *second = negated_mask(right), *mask = NULL;
    int64_t constant;
    if (opcode == IR_NEGATE)
        return first;
    if (opcode == IR_NOT && left->opcode == IR_NOT && is_within(left->span, (Span){-1, 0}))
        return left->operands[0];
    if (first && second && ir_opcode_properties[opcode] & OP_BITWISE)
        mask = operation_node(graph, opcode, IR_I64, first, second);
    else if (first && opcode == IR_XOR && is_constant_node(right, &constant) && constant == 1)
        mask = operation_node(graph, IR_NOT, IR_I64, first, NULL);
    return mask ? operation_node(graph, IR_NEGATE, type, mask, NULL) : NULL;
}

Node *operation_node(Graph *graph, Opcode opcode, IrType type, Node *left, Node *right) {
    Node model = {opcode, type, .operands = {left, right}, .span = ANY_SPAN};
    if (!ir_is_integer(type))
        return add_node(graph, model);
    model.span = span_of_operation(opcode, type, left->span, right ? right->span : ANY_SPAN);
    Node *better = fold_conditions(graph, opcode, type, left, right);
    if (!better)
        better = find_idiom(graph, &model);
    return better ? better : add_node(graph, model);
}

// ---- Comparisons and choices

// Narrow operands are compared as the ints that C would have, which are likely to be chosen too.
static Node *comparison_node(Graph *graph, Condition condition, IrType type, Node *left,
                             Node *right) {
    if (ir_is_narrow(type)) {
        left = extended_node(graph, left, type, is_signed_order(condition));
        right = extended_node(graph, right, type, is_signed_order(condition));
    }
    return add_node(graph, (Node){IR_COMPARE_LANES, IR_I64, ir_promoted(type), condition,
                                  .operands = {left, right}, .span = {-1, 0}});
}

Node *mask_node(Graph *graph, Node *condition, IrType type) {
    Node *mask = negated_mask(condition);
    return mask ? mask
                : comparison_node(graph, IF_NOT_EQUAL, type, condition,
                                  constant_node(graph, type, 0));
}

Node *choice_node(Graph *graph, IrType type, Node *mask, Node *if_true, Node *if_false) {
    if (if_true == if_false)
        return if_true;
    if (is_within(if_true->span, (Span){-1, -1}) && is_within(if_false->span, (Span){0, 0}))
        return mask;
    if (mask->opcode == IR_NOT)
        return choice_node(graph, type, mask->operands[0], if_false, if_true);
    Node model = {IR_SELECT_LANES, type, .operands = {mask, if_true, if_false},
                  .span = join_spans(if_true->span, if_false->span)};
    Node *better = find_idiom(graph, &model);
    return better ? better : add_node(graph, model);
}

// ---- From scalar instructions

// A quiet comparison raises no exception for a NaN, and those of vectors may.
bool has_vector_form(const IrFunction *function, const Instruction *scalar) {
    if (!ir_has(scalar, OP_PURE) || !ir_is_lane(scalar->type) ||
        !ir_is_lane(ir_type_of(function, operand_of(scalar))))
        return false;
    switch (scalar->opcode) {
    case IR_DIVIDE: return ir_is_floating(scalar->type);
    case IR_COMPARE: return !scalar->integer || is_allowed(function, MAY_IGNORE_TRAPS);
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: return ir_opcode(function, shift_count_of(scalar)) == IR_CONSTANT;
    case IR_NEGATE:
    case IR_NOT:
    case IR_BYTE_SWAP:
    case IR_ABSOLUTE:
    case IR_SQUARE_ROOT:
    case IR_SELECT:
    case IR_FLOATING_SELECT:
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND:
    case IR_TRUNCATE: return true;
    default:
        return is_conversion(scalar->opcode) || ir_has(scalar, OP_BASIC | OP_BITWISE | OP_SHIFT);
    }
}

Node *node_like(Graph *graph, const Instruction *scalar, Node *const *operands) {
    IrType type = scalar->type, from = ir_type_of(graph->function, operand_of(scalar));
    Node *first = operands[0], *second = scalar->operand_count > 1 ? operands[1] : NULL;
    graph->position = scalar->position;
    switch (scalar->opcode) {
    case IR_TRUNCATE: return first;
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return extended_node(graph, first, from, scalar->opcode == IR_SIGN_EXTEND);
    case IR_COMPARE:
        return operation_node(graph, IR_NEGATE, type,
                              comparison_node(graph, scalar->condition, from, first, second), NULL);
    case IR_SELECT:
        return choice_node(graph, type, mask_node(graph, first, from), second, operands[2]);
    case IR_FLOATING_SELECT:
        return choice_node(graph, type,
                           comparison_node(graph, scalar->condition, from, first, second),
                           operands[2], operands[3]);
    default:
        return is_conversion(scalar->opcode)
                   ? add_node(graph, (Node){scalar->opcode, type, from, .operands = {first},
                                            .span = ANY_SPAN})
                   : operation_node(graph, scalar->opcode, type, first, second);
    }
}
