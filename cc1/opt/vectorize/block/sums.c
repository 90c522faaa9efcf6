// A sum of many like terms, such as an unrolled loop leaves, becomes a vector of the terms and a
// reduction. So does their product, and their bitwise AND, OR or XOR.
#include "cc1/opt/remarks.h"
#include "cc1/opt/vectorize/block/bundles.h"

enum { MOST_TERMS = 64, FEWEST_TERMS = 4 };

typedef struct Sum {
    Value root;
    Opcode combiner;
    Value terms[MOST_TERMS];
    unsigned count;
} Sum;

static bool continues_sum(const IrFunction *function, const Instruction *sum, Value operand) {
    const Instruction *inner = ir_at(function, operand);
    return inner->opcode == sum->opcode && inner->block == sum->block &&
           !(inner->flags & IR_POINTER);
}

// Whether at least so many more operations of the same kind lead to this one.
static bool is_long(const IrFunction *function, Value value, unsigned *wanted) {
    for (uint32_t i = 0; i < 2; i++) {
        Value operand = ir_operand(function, value, i);
        if (continues_sum(function, ir_at(function, value), operand) &&
            (!--*wanted || is_long(function, operand, wanted)))
            return true;
    }
    return false;
}

static void list_terms(Bundler *bundler, Sum *sum) {
    const IrFunction *function = bundler->function;
    sum->terms[sum->count++] = sum->root;
    for (unsigned i = 0; i < sum->count && sum->count < MOST_TERMS;) {
        Value term = sum->terms[i];
        if (!is_at_hand(bundler, term) ||
            !continues_sum(function, ir_at(function, sum->root), term) ||
            (term != sum->root && bundler->scalars[term].uses != 1)) {
            i++;
            continue;
        }
        bundler->scalars[term].is_inside_sum = true;
        sum->terms[i] = ir_operand(function, term, 0);
        sum->terms[sum->count++] = ir_operand(function, term, 1);
    }
}

// Puts the largest set of like terms first, in the order of the code. Returns its size.
static unsigned sort_terms(const Bundler *bundler, Sum *sum) {
    Value model = 0;
    unsigned most = 0, count = 0;
    for (unsigned i = 0; i < sum->count; i++) {
        unsigned alike = 0;
        for (unsigned j = i; j < sum->count && is_at_hand(bundler, sum->terms[i]); j++)
            alike += can_share_node(bundler->function, sum->terms[i], sum->terms[j]);
        model = alike > most ? sum->terms[i] : model;
        most = MAX(most, alike);
    }
    for (unsigned i = 0; model && i < sum->count; i++) {
        Value term = sum->terms[i];
        if (!is_at_hand(bundler, term) || !can_share_node(bundler->function, model, term))
            continue;
        unsigned place = count++;
        sum->terms[i] = sum->terms[place];
        for (; place && rank_of(bundler, sum->terms[place - 1]) > rank_of(bundler, term); place--)
            sum->terms[place] = sum->terms[place - 1];
        sum->terms[place] = term;
    }
    return count;
}

// The bundle's own order will do, provided that it has each term just as often as the sum has.
static Node *describe_terms(Bundler *bundler, const Value *terms) {
    const Bundle *bundle = find_bundle(bundler, terms, 0);
    if (!bundle)
        return NULL;
    return has_repeats(terms, bundler->graph->count) ? arrange(bundler, bundle, terms)
                                                     : bundle->node;
}

static bool try_terms(Bundler *bundler, const Sum *sum, unsigned alike, unsigned count) {
    IrFunction *function = bundler->function;
    IrType type = ir_type_of(function, sum->root);
    unsigned taken = alike - alike % count;
    Node *total = NULL;
    begin_graph(bundler, count, sum->root, NULL);
    Graph *graph = bundler->graph;
    for (unsigned at = 0; at < taken; at += count) {
        Node *terms = describe_terms(bundler, sum->terms + at);
        if (!terms)
            return false;
        total = total ? operation_node(graph, sum->combiner, type, total, terms) : terms;
    }
    graph->reductions[graph->reduction_count++] =
        (Reduction){sum->combiner, type, bits_in(type), .term = total};
    for (unsigned i = taken; i < sum->count; i++)
        add_use(bundler, sum->terms[i]);
    unsigned steps = __builtin_ctz(MIN(count, widest_vector(function) / ir_size(type)));
    if (!try_graph(bundler, &sum->root, 1, 2 * steps + 2 + sum->count - taken))
        return false;
    IrBuilder builder = ir_before(function, sum->root);
    Value result = build_total(&builder, graph->reductions, graph->reductions->parts, 0);
    for (unsigned i = taken; i < sum->count; i++)
        result = build_binary(&builder, sum->combiner, sum->terms[i], result);
    REMARK(ABOUT_VECTORS, REMARK_OPTIMIZED, function, builder.position,
           "%u terms are worked out as vectors", taken);
    ir_replace(function, sum->root, result);
    return true;
}

static void try_sum(Bundler *bundler, Value root) {
    survey_function(bundler);
    if (root >= bundler->scalar_count || bundler->scalars[root].is_inside_sum ||
        !bundler->scalars[root].uses)
        return;
    Sum sum = {root, .combiner = ir_opcode(bundler->function, root)};
    bundler->end = root;
    list_terms(bundler, &sum);
    unsigned alike = sort_terms(bundler, &sum);
    for (unsigned count = MOST_LANES; count >= FEWEST_TERMS; count /= 2)
        if (count <= alike && try_terms(bundler, &sum, alike, count))
            return;
}

// Backwards, so that the whole of a sum is met before its parts.
void vectorize_sums(Bundler *bundler, BlockId block) {
    const IrFunction *function = bundler->function;
    for (Value value = ir_block(function, block)->last, previous; value; value = previous) {
        const Instruction *root = ir_at(function, value);
        previous = root->previous;
        if (ir_has(root, OP_COMMUTATIVE) && ir_has(root, OP_BASIC | OP_BITWISE) &&
            !(root->flags & IR_POINTER) &&
            is_long(function, value, &(unsigned){FEWEST_TERMS - 2}) && ir_is_lane(root->type) &&
            is_combiner(root->opcode) && may_reorder(function, root->opcode, root->type))
            try_sum(bundler, value);
    }
}
