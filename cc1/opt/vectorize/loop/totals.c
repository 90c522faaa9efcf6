// What one turn passes to the next, besides its counters. Three kinds can be done in vectors:
//
//     sum += a[i];                  a reduction, perhaps under a condition
//     if (a[i] < 0) found = 1;      a flag, which is the reduction of the conditions by OR
//     last = a[i];                  a value that is only handed on
#include "cc1/opt/vectorize/loop/plan.h"

enum { MOST_STEPS_OF_REDUCTION = 64, MOST_STEPS_OF_SEARCH = 32 };

// ---- Values that are handed on

// Whether it comes only from counters, and from memory that the loop does not change.
static bool is_fresh(const Plan *plan, Value value, unsigned *steps) {
    const Instruction *maker = ir_at(plan->function, value);
    if (is_invariant(&plan->counted, value))
        return true;
    if (maker->opcode == IR_PHI || ++*steps > MOST_STEPS_OF_SEARCH)
        return find_counter(plan->function, plan->counted.back, value, &(Counter){0});
    if (maker->opcode == IR_LOAD) {
        const Access *access = plan->accesses;
        while (access->value != value)
            access++;
        return !access->place->stored_in;
    }
    bool is = true;
    for (uint32_t i = 0; is && i < maker->operand_count; i++)
        is = is_fresh(plan, ir_operands(maker)[i], steps);
    return is;
}

bool find_accumulators(Plan *plan) {
    FOR_EACH_PHI (phi, plan->function, plan->counted.loop->header) {
        if (find_counter(plan->function, plan->counted.back, phi, &(Counter){0}))
            continue;
        if (plan->accumulator_count == MOST_REDUCTIONS ||
            !ir_is_lane(ir_type_of(plan->function, phi)))
            return refuse(plan, "each turn needs values from the last one");
        plan->accumulators[plan->accumulator_count++] = (Accumulator){
            phi, phi, .is_handed_on = is_fresh(plan, next_value_of(plan, phi), &(unsigned){0})};
    }
    return true;
}

// ---- Reductions

typedef struct Chain {
    Graph *graph;
    Reduction reduction;
    unsigned steps;
    bool is_broken;
} Chain;

static Node *term_or_identity(const Chain *chain, Node *term) {
    const Reduction *reduction = &chain->reduction;
    return term ? term
                : constant_node(chain->graph, reduction->type,
                                identity_bits(reduction->combiner, reduction->type));
}

// All that is joined to the accumulator on the way to this node; NULL for nothing.
static Node *find_term(Chain *chain, const Node *node) {
    Reduction *reduction = &chain->reduction;
    Node *const *operands = node->operands;
    if (node->opcode == IR_PHI)
        return NULL;
    chain->is_broken |=
        node->type != reduction->type || !operands[1] || ++chain->steps > MOST_STEPS_OF_REDUCTION;
    if (chain->is_broken)
        return NULL;
    if (node->opcode == IR_SELECT_LANES) {
        chain->is_broken = operands[0]->phis || !operands[1]->phis || !operands[2]->phis;
        Node *if_true = chain->is_broken ? NULL : find_term(chain, operands[1]);
        Node *if_false = chain->is_broken ? NULL : find_term(chain, operands[2]);
        if (chain->is_broken)
            return NULL;
        if_true = term_or_identity(chain, if_true);
        return choice_node(chain->graph, node->type, operands[0], if_true,
                           term_or_identity(chain, if_false));
    }
    bool is_on_right = operands[1]->phis, subtracts = node->opcode == IR_SUBTRACT && !is_on_right;
    Opcode combiner = subtracts ? IR_ADD : node->opcode;
    chain->is_broken = operands[!is_on_right]->phis || !is_combiner(combiner) ||
                       (reduction->combiner && reduction->combiner != combiner);
    if (chain->is_broken)
        return NULL;
    reduction->combiner = combiner;
    Node *earlier = find_term(chain, operands[is_on_right]), *term = operands[!is_on_right];
    if (earlier)
        return operation_node(chain->graph, node->opcode, node->type, earlier, term);
    return subtracts ? operation_node(chain->graph, IR_NEGATE, node->type, term, NULL) : term;
}

// Looks through the cutting down of a total that C keeps in a char or a short.
static const Node *before_cutting(Accumulator *accumulator, const Node *next) {
    int64_t mask;
    bool is_masked = next->opcode == IR_AND && next->operands[0]->opcode != IR_PHI &&
                     is_constant_node(next->operands[1], &mask) &&
                     (mask == UINT8_MAX || mask == UINT16_MAX);
    if (!is_masked && !is_extension(next->opcode))
        return next;
    accumulator->kept = is_masked ? type_holding((Interval){0, mask}) : next->operand_type;
    accumulator->is_signed = next->opcode == IR_SIGN_EXTEND;
    return next->operands[0];
}

// The mask of the lanes that set the flag; NULL if the node does anything else.
static Node *find_setters(Chain *chain, Accumulator *flag, const Node *node) {
    int64_t constant;
    if (node->opcode == IR_PHI)
        return constant_node(chain->graph, IR_I32, 0);
    if (is_constant_node(node, &constant) && (!flag->is_flag || flag->setting == constant)) {
        flag->is_flag = true;
        flag->setting = constant;
        return constant_node(chain->graph, IR_I32, UINT32_MAX);
    }
    if (node->opcode != IR_SELECT_LANES || node->type != chain->reduction.type ||
        node->operands[0]->phis || ++chain->steps > MOST_STEPS_OF_REDUCTION)
        return NULL;
    Node *if_true = find_setters(chain, flag, node->operands[1]);
    Node *if_false = if_true ? find_setters(chain, flag, node->operands[2]) : NULL;
    return if_false ? choice_node(chain->graph, IR_I32, node->operands[0], if_true, if_false)
                    : NULL;
}

// Floating terms can still be worked out as a vector, if they are then added one by one.
static bool is_single_sum(const Node *next) {
    return next->opcode == IR_ADD &&
           (next->operands[0]->opcode == IR_PHI || next->operands[1]->opcode == IR_PHI);
}

void describe_total(Plan *plan, Graph *graph, unsigned index, Node *next) {
    Accumulator *accumulator = &plan->accumulators[index];
    IrType type = accumulator->kept = ir_type_of(plan->function, accumulator->phi);
    Reduction *reduction = &graph->reductions[graph->reduction_count++];
    *reduction = (Reduction){IR_COPY, type, bits_in(type), next, .is_serial = true};
    if (accumulator->is_handed_on || plan->refusal)
        return;
    Chain chain = {graph, *reduction, .is_broken = next->phis != 1U << index || ir_is_narrow(type)};
    Node *setters =
        chain.is_broken || !ir_is_integer(type) ? NULL : find_setters(&chain, accumulator, next);
    accumulator->is_flag &= setters != NULL;
    if (accumulator->is_flag) {
        *reduction = (Reduction){IR_OR, IR_I32, bits_in(IR_I32), .term = setters};
        return;
    }
    const Node *last_step = before_cutting(accumulator, next);
    chain.reduction = (Reduction){.type = type, .wanted = bits_in(accumulator->kept)};
    chain.reduction.term = chain.is_broken ? NULL : find_term(&chain, last_step);
    *reduction = chain.reduction;
    if (chain.is_broken || !reduction->term ||
        (accumulator->kept != type && is_extreme(reduction->combiner))) {
        refuse(plan, "each turn needs a value from the last one");
        return;
    }
    reduction->is_serial = !may_reorder(plan->function, reduction->combiner, type);
    if (reduction->is_serial && !is_single_sum(next))
        refuse(plan, ROUNDING_REFUSAL);
}

Value build_new_total(IrBuilder *builder, const Accumulator *accumulator,
                      const Reduction *reduction, Value parts, Value start) {
    IrType type = ir_type_of(builder->function, start);
    Value total = build_total(builder, reduction, parts, accumulator->is_flag ? 0 : start);
    if (accumulator->is_flag)
        return build_select(builder, total,
                            ir_constant(builder->function, type, accumulator->setting), start);
    return accumulator->kept == type
               ? total
               : build_resize(builder, build_resize(builder, total, accumulator->kept, false), type,
                              accumulator->is_signed);
}
