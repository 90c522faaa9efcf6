// `c == ' ' || c == '\t' || c == '\n' || c == '\r'` is four branches, each of which may be guessed
// wrong. But the four numbers lie close together, so a constant can have one bit for each:
//
//     index = c - 9;
//     if (index <= 23 && (0x800013 >> index & 1)) ...
//
// Needs: neighbouring ranges united, as convert_branches leaves them.
#include "cc1/opt/branches/bit_tests.h"

#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/costs.h"

enum { FEWEST_TESTS = 3, MOST_TESTS = 32, LONGEST_TEST = 3 }; // the last in instructions

// Branches that each either lead to one target or go on to the next.
typedef struct Chain {
    Edge edges[MOST_TESTS]; // to the target
    Test tests[MOST_TESTS];
    unsigned count;
    int64_t low, high; // of all the ranges, counted from the start of the first
} Chain;

Value build_bit_test(IrBuilder *builder, uint64_t set, Value index, uint64_t greatest) {
    IrType type = greatest < 32 ? IR_I32 : target_costs->word_type;
    Value bits =
        build_binary(builder, IR_SHIFT_RIGHT_UNSIGNED, ir_constant(builder->function, type, set),
                     build_resize(builder, index, IR_I32, false));
    return build_immediate(builder, IR_AND, bits, 1);
}

static bool only_tests(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    unsigned length = 0;
    if (block->predecessor_count != 1 || ir_terminator(function, id)->opcode != IR_BRANCH)
        return false;
    for (Value value = block->first; value != block->last; value = ir_at(function, value)->next) {
        const Instruction *work = ir_at(function, value);
        if (++length == LONGEST_TEST || (work->opcode != IR_ADD && work->opcode != IR_COMPARE) ||
            !ir_is_integer(ir_type_of(function, ir_operand(function, value, 0))))
            return false;
    }
    return true;
}

// The next branch's edge to the same place. Its `from` is 0 if there is none.
static Edge next_link(const IrFunction *function, Edge edge) {
    BlockId target = ir_edge_target(function, edge);
    Edge next = {ir_edge_target(function, (Edge){edge.from, !edge.index}), 0};
    if (!only_tests(function, next.from))
        return (Edge){0};
    next.index = ir_edge_target(function, next) != target;
    return ir_edge_target(function, next) == target &&
                   ir_same_phi_operands(function, target, ir_edge_arrival(function, edge),
                                        ir_edge_arrival(function, next))
               ? next
               : (Edge){0};
}

static int64_t start_of(const Chain *chain, const Test *test) {
    return ir_wrap(test->type, test->low - chain->tests->low);
}

static bool add_link(const IrFunction *function, Chain *chain, Edge edge) {
    int64_t width = 8 * (int64_t)ir_size(target_costs->word_type);
    Test *test = &chain->tests[chain->count];
    *test = test_of_edge(function, edge);
    int64_t start = start_of(chain, test);
    if (test->right || test->is_empty || ir_is_narrow(test->type) ||
        test->left != chain->tests->left || test->span >= (uint64_t)width || start <= -width ||
        start >= width)
        return false;
    int64_t low = MIN(chain->low, start), high = MAX(chain->high, start + (int64_t)test->span);
    if (high - low >= width)
        return false;
    chain->low = low;
    chain->high = high;
    chain->edges[chain->count++] = edge;
    return true;
}

// The last branch is kept to test the bit, and a new one before it tests the range.
static void replace_chain(IrFunction *function, const Chain *chain) {
    BlockId block = chain->edges->from;
    uint64_t set = 0;
    float hits = 0, misses = 0; // by a profile
    for (const Edge *edge = chain->edges; edge < chain->edges + chain->count; edge++) {
        const float *counts = ir_block(function, edge->from)->counts;
        hits += counts ? counts[edge->index] : 0;
        misses = counts ? counts[!edge->index] / 2 : 0; // for each of the two branches
    }
    for (const Test *test = chain->tests; test < chain->tests + chain->count; test++)
        set |= UINT64_MAX >> (63 - test->span) << (start_of(chain, test) - chain->low);
    for (unsigned i = 0; i + 1 < chain->count; i++) {
        ir_keep_only_edge(function, (Edge){block, !chain->edges[i].index});
        ir_merge_successor(function, block);
    }
    Value branch = ir_block(function, block)->last;
    Edge miss = {ir_split_block(function, branch), !chain->edges[chain->count - 1].index};
    IrBuilder builder = {function, block, .position = ir_at(function, branch)->position};
    Value index = build_immediate(&builder, IR_ADD, chain->tests->left,
                                  -(chain->tests->low + (uint64_t)chain->low));
    BUILD(&builder, IR_BRANCH, IR_VOID,
          build_compare_immediate(&builder, IF_BELOW_EQUAL, index, chain->high - chain->low));
    BlockId otherwise = ir_edge_target(function, miss);
    ir_attach_branch(function, block, miss.from, otherwise);
    ir_copy_phi_operands(function, otherwise, ir_edge_arrival(function, (Edge){block, 1}),
                         ir_edge_arrival(function, miss));
    builder = ir_before(function, branch);
    Value condition =
        build_compare_immediate(&builder, miss.index ? IF_NOT_EQUAL : IF_EQUAL,
                                build_bit_test(&builder, set, index, chain->high - chain->low), 0);
    ir_operands(ir_at(function, branch))[0] = condition;
    if (hits + misses > 0) {
        ir_set_counts(function, block, (float[]){hits + misses, misses});
        ir_set_counts(function, miss.from,
                      (float[]){miss.index ? hits : misses, miss.index ? misses : hits});
    }
}

// A profile or a hint may know that the first test is nearly always the only one.
bool convert_set(IrFunction *function, BlockId block) {
    if (ir_terminator(function, block)->likelihood != EVEN_ODDS)
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        Edge edge = {block, side};
        if (!next_link(function, edge).from || share_of_edge(function, edge) > 0.5F)
            continue;
        Chain chain = {0};
        while (edge.from && chain.count < MOST_TESTS && add_link(function, &chain, edge))
            edge = next_link(function, edge);
        if (chain.count >= FEWEST_TESTS) {
            replace_chain(function, &chain);
            return true;
        }
    }
    return false;
}
