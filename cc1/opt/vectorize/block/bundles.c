// The search goes from the results towards the loads: if four scalars are all sums, then their four
// left operands make the next bundle, and their right ones another.
//
// The order of the lanes is settled on the way back. Loads have that of their addresses, and every
// other bundle takes the order of an operand. So lanes are shuffled only where two orders disagree.
#include "cc1/opt/vectorize/block/bundles.h"
#include "cc1/opt/analysis/addresses.h"

enum { DEEPEST_BUNDLE = 40, MOST_EFFORT = 200, DEEPEST_LIKENESS = 3 };

// The lanes of a bundle that is being made, with their operands.
typedef struct Lanes {
    Value scalars[MOST_LANES];
    Value operands[IR_INLINE_OPERANDS][MOST_LANES];
    const Bundle *sources[IR_INLINE_OPERANDS];
    unsigned count, operand_count;
} Lanes;

static bool is_sum_or_difference(Opcode opcode) {
    return opcode == IR_ADD || opcode == IR_SUBTRACT;
}

bool can_share_node(const IrFunction *function, Value first, Value second) {
    const Instruction *one = ir_at(function, first), *other = ir_at(function, second);
    if (one->type != other->type ||
        (one->opcode != other->opcode &&
         !(is_sum_or_difference(one->opcode) && is_sum_or_difference(other->opcode))))
        return false;
    return !ir_has(one, OP_PURE) ||
           (one->variant == other->variant &&
            ir_type_of(function, operand_of(one)) == ir_type_of(function, operand_of(other)));
}

static unsigned lane_in(const Bundle *bundle, Value scalar) {
    unsigned lane = 0;
    while (bundle->scalars[lane] != scalar)
        lane++;
    return lane;
}

Node *arrange(Bundler *bundler, const Bundle *bundle, const Value *scalars) {
    uint8_t order[MOST_LANES];
    if (!bundle)
        return gathered_node(bundler->graph, scalars);
    for (unsigned i = 0; i < bundler->graph->count; i++)
        order[i] = bundle->scalars[i] == scalars[i] ? i : lane_in(bundle, scalars[i]);
    return shuffled_node(bundler->graph, ir_type_of(bundler->function, *scalars), bundle->node,
                         bundle->node, order);
}

// ---- Which operand goes with which

// How well the two would do in one bundle.
static unsigned likeness(const IrFunction *function, Value first, Value second, unsigned depth) {
    const Instruction *one = ir_at(function, first), *other = ir_at(function, second);
    int64_t offsets[2] = {0};
    if (first == second)
        return 3;
    if (!can_share_node(function, first, second))
        return 0;
    if (one->opcode == IR_LOAD)
        return strip_offset(function, ir_operand(function, first, 0), &offsets[0]) !=
                       strip_offset(function, ir_operand(function, second, 0), &offsets[1])
                   ? 1
               : (uint64_t)offsets[0] - offsets[1] + LARGEST_VECTOR / 4 <= LARGEST_VECTOR / 2 ? 4
                                                                                              : 2;
    unsigned total = 1;
    for (uint32_t i = 0;
         ir_has(other, OP_PURE) && depth < DEEPEST_LIKENESS && i < one->operand_count; i++)
        total += likeness(function, ir_operand(function, first, i), ir_operand(function, second, i),
                          depth + 1);
    return total;
}

static void exchange_operands(Lanes *lanes, unsigned lane) {
    Value left = lanes->operands[0][lane];
    lanes->operands[0][lane] = lanes->operands[1][lane];
    lanes->operands[1][lane] = left;
}

// Each lane that has a choice follows one that has none, or else the lane before it.
static void align_operands(const IrFunction *function, Lanes *lanes) {
    const Value *left = lanes->operands[0], *right = lanes->operands[1];
    unsigned model = 0;
    for (unsigned i = lanes->count; i--;)
        model = ir_has(ir_at(function, lanes->scalars[i]), OP_COMMUTATIVE) ? model : i;
    for (unsigned i = 0; i < lanes->count; model = i++)
        if (ir_has(ir_at(function, lanes->scalars[i]), OP_COMMUTATIVE) &&
            likeness(function, left[model], right[i], 0) +
                    likeness(function, right[model], left[i], 0) >
                likeness(function, left[model], left[i], 0) +
                    likeness(function, right[model], right[i], 0))
            exchange_operands(lanes, i);
}

// Sorts the lanes by where the operand's bundle has them.
static void follow_operand(Lanes *lanes, unsigned guide) {
    Lanes old = *lanes;
    unsigned next = 0;
    for (unsigned place = 0; place < old.count; place++) {
        for (unsigned i = 0; i < old.count; i++) {
            if (lane_in(old.sources[guide], old.operands[guide][i]) != place)
                continue;
            for (unsigned j = 0; j < old.operand_count; j++)
                lanes->operands[j][next] = old.operands[j][i];
            lanes->scalars[next++] = old.scalars[i];
        }
    }
}

bool has_repeats(const Value *values, unsigned count) {
    for (unsigned i = 1; i < count; i++)
        for (unsigned j = 0; j < i; j++)
            if (values[i] == values[j])
                return true;
    return false;
}

// Transforms are made of butterflies: a + b beside a - b. If every lane is half of one, the
// operands are all one bundle. The difference then takes b's lane, and the sum a's.
static bool find_butterflies(Bundler *bundler, Lanes *lanes, unsigned depth) {
    Lanes turned = *lanes;
    for (unsigned sum = 0; sum < turned.count; sum++) {
        if (ir_opcode(bundler->function, turned.scalars[sum]) != IR_ADD)
            continue;
        for (unsigned i = 0; i < turned.count; i++)
            if (ir_opcode(bundler->function, turned.scalars[i]) == IR_SUBTRACT &&
                turned.operands[1][i] == turned.operands[1][sum])
                exchange_operands(&turned, sum);
    }
    for (unsigned i = 0; i < turned.count; i++) {
        unsigned j = 0;
        while (j < turned.count && turned.operands[1][j] != turned.operands[0][i])
            j++;
        if (j == turned.count)
            return false;
    }
    if (has_repeats(turned.operands[1], turned.count))
        return false;
    *lanes = turned;
    lanes->sources[0] = lanes->sources[1] = find_bundle(bundler, lanes->operands[1], depth + 1);
    if (lanes->sources[1])
        follow_operand(lanes, 1);
    return true;
}

static void find_sources(Bundler *bundler, Lanes *lanes, unsigned depth) {
    if (lanes->operand_count == 2)
        align_operands(bundler->function, lanes);
    unsigned guide = lanes->operand_count;
    for (unsigned i = lanes->operand_count; i--;) {
        lanes->sources[i] = find_bundle(bundler, lanes->operands[i], depth + 1);
        if (lanes->sources[i] && !has_repeats(lanes->operands[i], lanes->count))
            guide = i;
    }
    if (guide < lanes->operand_count)
        follow_operand(lanes, guide);
}

// ---- Nodes

// Where long runs of lanes do the same, both are done and each lane takes the one that it wants: a
// register that needs only one then drops the other. But a floating sum that nobody wants may still
// raise an exception. Otherwise the right operand is negated in some lanes.
static Node *add_and_subtract(Graph *graph, const Lanes *lanes, Node *left, Node *right) {
    enum { LONG_RUN = 4 };
    IrFunction *function = graph->function;
    IrType type = ir_type_of(function, *lanes->scalars);
    Value signs[MOST_LANES];
    uint8_t order[MOST_LANES];
    bool has_long_runs = true;
    for (unsigned i = 0; i < graph->count; i++) {
        Opcode opcode = ir_opcode(function, lanes->scalars[i]);
        uint64_t negating = ir_is_integer(type) ? UINT64_MAX : lane_sign_bit(type);
        signs[i] = ir_constant(function, type, opcode == IR_SUBTRACT ? negating : 0);
        order[i] = i + (opcode == IR_SUBTRACT ? graph->count : 0);
        has_long_runs &= opcode == ir_opcode(function, lanes->scalars[i - i % LONG_RUN]);
    }
    if (has_long_runs && (ir_is_integer(type) || is_allowed(function, MAY_IGNORE_TRAPS))) {
        Node *sum = operation_node(graph, IR_ADD, type, left, right);
        return shuffled_node(graph, type, sum,
                             operation_node(graph, IR_SUBTRACT, type, left, right), order);
    }
    Node *mask = gathered_node(graph, signs);
    right = operation_node(graph, IR_XOR, type, right, mask);
    if (ir_is_integer(type))
        right = operation_node(graph, IR_SUBTRACT, type, right, mask);
    return operation_node(graph, IR_ADD, type, left, right);
}

static bool bundle_operations(Bundler *bundler, Bundle *bundle, const Value *scalars,
                              unsigned depth) {
    const IrFunction *function = bundler->function;
    Instruction model = *ir_at(function, *scalars);
    Lanes lanes = {.count = bundler->graph->count, .operand_count = model.operand_count};
    bool is_mixed = false;
    for (unsigned i = 0; i < lanes.count; i++) {
        if (!has_vector_form(function, ir_at(function, scalars[i])))
            return false;
        lanes.scalars[i] = scalars[i];
        is_mixed |= ir_opcode(function, scalars[i]) != model.opcode;
        for (unsigned j = 0; j < lanes.operand_count; j++)
            lanes.operands[j][i] = ir_operand(function, scalars[i], j);
        if ((model.opcode == IR_ROTATE_LEFT || model.opcode == IR_ROTATE_RIGHT) &&
            !ir_same_value(function, lanes.operands[1][i], lanes.operands[1][0]))
            return false;
    }
    if (!is_mixed || !find_butterflies(bundler, &lanes, depth))
        find_sources(bundler, &lanes, depth);
    Node *operands[IR_INLINE_OPERANDS] = {0};
    for (unsigned j = 0; j < lanes.operand_count; j++)
        operands[j] = arrange(bundler, lanes.sources[j], lanes.operands[j]);
    bundler->graph->position = model.position;
    bundle->node = is_mixed ? add_and_subtract(bundler->graph, &lanes, operands[0], operands[1])
                            : node_like(bundler->graph, &model, operands);
    memcpy(bundle->scalars, lanes.scalars, sizeof lanes.scalars);
    return true;
}

static void set_open(Bundler *bundler, const Value *scalars, bool is_open) {
    for (unsigned i = 0; i < bundler->graph->count; i++)
        bundler->scalars[scalars[i]].is_open = is_open;
}

// To meet an open scalar again means that one lane needs the result of another, as in a running
// sum. Each step further would only find the same scalars, a lane along.
const Bundle *find_bundle(Bundler *bundler, const Value *scalars, unsigned depth) {
    unsigned count = bundler->graph->count;
    bool is_uniform = true, is_known = true, is_alike = true;
    for (unsigned i = 0; i < count; i++) {
        if (!is_at_hand(bundler, scalars[i]) || bundler->scalars[scalars[i]].is_open)
            return NULL;
        is_uniform &= scalars[i] == *scalars;
        is_known &= bundler->scalars[scalars[i]].bundle == bundler->scalars[*scalars].bundle;
        is_alike &= can_share_node(bundler->function, scalars[i], *scalars);
    }
    const Bundle *known = bundler->scalars[*scalars].bundle;
    if (is_known && known && known->graph == bundler->graph)
        return known;
    if (is_uniform || !is_alike || depth > DEEPEST_BUNDLE || ++bundler->effort > MOST_EFFORT)
        return NULL;
    Bundle *bundle = ARENA_NEW(bundler->scratch, Bundle);
    bundle->graph = bundler->graph;
    set_open(bundler, scalars, true);
    bool is_found = ir_opcode(bundler->function, *scalars) == IR_LOAD
                        ? bundle_loads(bundler, bundle, scalars)
                        : bundle_operations(bundler, bundle, scalars, depth);
    set_open(bundler, scalars, false);
    if (!is_found)
        return NULL;
    for (unsigned i = 0; i < count; i++)
        bundler->scalars[scalars[i]].bundle = bundle;
    return bundle;
}
