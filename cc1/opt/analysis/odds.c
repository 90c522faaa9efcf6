// Programmers have habits, as Ball and Larus noticed. A way that ends in abort() is not taken, and
// a loop goes on more often than it stops. Those two settle the matter. Other clues are weaker: a
// number is seldom negative, `return -1` reports an error, and a call under an `if` deals with
// something unusual. Each makes its way so many times more or less likely, and they are multiplied
// together. Two clues of 1 to 2 make odds of 1 to 4, which is a share of a fifth.
//
// The figures are rounded from the profiles of a dozen programs.
#include "cc1/opt/analysis/odds.h"

static const float UNEXPECTED = 0.03F, LEAVING = 1.0F / TURNS_PER_LOOP, SKIPPING = 0.25F;

// How much less likely a clue makes a way. No two ways differ by more than the last.
static const float SLIGHTLY = 0.7F, SOMEWHAT = 0.5F, MUCH = 0.35F, VERY_MUCH = 0.12F,
                   AT_MOST = 0.07F;

enum { MANY_WAYS_IN = 4, LARGE_CONSTANT = 256 };

typedef struct Guesser {
    const IrFunction *function;
    const Loops *loops;
    Odds odds;
    bool *calls; // by BlockId
} Guesser;

static void survey_block(const Guesser *guesser, BlockId id) {
    const IrFunction *function = guesser->function;
    const Block *block = ir_block(function, id);
    bool is_cold = ir_terminator(function, id)->opcode != IR_RETURN;
    for (uint32_t i = 0; i < block->successor_count && is_cold; i++)
        is_cold = guesser->odds.is_cold[block->successors[i]];
    FOR_EACH_INSTRUCTION (value, function, id) {
        const Instruction *instruction = ir_at(function, value);
        if (instruction->opcode == IR_CALL) {
            guesser->calls[id] = true;
            is_cold |= !!(instruction->call->effects & EFFECT_COLD);
        }
    }
    guesser->odds.is_cold[id] = is_cold;
}

// ---- Clues in the test. Each gives the odds that it holds.

static float odds_of_equality(const IrFunction *function, const Instruction *test) {
    const Instruction *left = ir_at(function, left_of(test));
    int64_t constant;
    if (!ir_is_constant(function, right_of(test), &constant))
        return ir_is_narrow(left->type) ? 1 : SLIGHTLY;
    if (constant)
        return constant == -1 ? MUCH : SLIGHTLY;
    if (left->opcode == IR_AND) // a flag is seldom set
        return 1 / SOMEWHAT;
    if (left->type != function->pointer_type)
        return left->opcode == IR_CALL ? 1 / SLIGHTLY : 1;
    return left->opcode == IR_CALL ? MUCH : left->opcode == IR_LOAD ? 1 : SOMEWHAT;
}

// The right side is usually a limit, which the left stays under. But zero is a lower limit.
static float odds_of_exceeding(const IrFunction *function, const Instruction *test) {
    int64_t constant;
    if (ir_is_floating(ir_type_of(function, left_of(test))))
        return 1;
    if (!ir_is_constant(function, right_of(test), &constant))
        return test->condition == IF_LESS || test->condition == IF_GREATER_EQUAL ? 1 : SOMEWHAT;
    if (!constant)
        return 1 / SOMEWHAT;
    return constant >= LARGE_CONSTANT ? MUCH : 1;
}

static float odds_of_test(const IrFunction *function, Value condition) {
    const Instruction *test = ir_at(function, condition);
    if (test->opcode != IR_COMPARE)
        return 1;
    switch (test->condition) {
    case IF_EQUAL: return odds_of_equality(function, test);
    case IF_NOT_EQUAL: return 1 / odds_of_equality(function, test);
    case IF_UNORDERED: return AT_MOST;
    case IF_ORDERED: return 1 / AT_MOST;
    case IF_GREATER:
    case IF_GREATER_EQUAL:
    case IF_ABOVE:
    case IF_ABOVE_EQUAL: return odds_of_exceeding(function, test);
    default: return 1 / odds_of_exceeding(function, test);
    }
}

// ---- Clues in where a way leads

static bool is_only_a_jump(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    return block->predecessor_count == 1 && ir_opcode(function, block->first) == IR_JUMP;
}

// `edge` leads to a block that returns.
static float odds_of_result(const IrFunction *function, Edge edge) {
    BlockId id = ir_edge_target(function, edge);
    const Instruction *exit = ir_terminator(function, id);
    Value result = exit->operand_count == 1 ? ir_resolve(function, operand_of(exit)) : 0;
    if (ir_opcode(function, result) == IR_PHI && ir_at(function, result)->block == id)
        result = ir_operand(function, result, ir_edge_arrival(function, edge));
    int64_t constant;
    if (!ir_is_constant(function, result, &constant))
        return 1;
    if (constant)
        return constant < 0 ? VERY_MUCH : SLIGHTLY;
    return ir_type_of(function, result) == function->pointer_type ? MUCH : 1;
}

static float odds_of_way(const Guesser *guesser, Edge edge) {
    const IrFunction *function = guesser->function;
    if (is_only_a_jump(function, ir_edge_target(function, edge)))
        edge = (Edge){ir_edge_target(function, edge), 0};
    BlockId id = ir_edge_target(function, edge);
    const Block *block = ir_block(function, id);
    Opcode end = ir_opcode(function, block->last);
    if (block->predecessor_count > 1) {
        // Many tests lead to one place if that is where they all give up.
        float odds = block->predecessor_count >= MANY_WAYS_IN ? SLIGHTLY : 1;
        return end == IR_RETURN ? odds * odds_of_result(function, edge) : odds;
    }
    if (end == IR_RETURN)
        return SOMEWHAT * odds_of_result(function, edge);
    if (end != IR_JUMP)
        return 1;
    float odds = guesser->calls[id] ? MUCH : 1;
    bool returns = ir_terminator(function, block->successors[0])->opcode == IR_RETURN;
    return returns ? odds * odds_of_result(function, (Edge){id, 0}) : odds;
}

// ---- Terminators

static bool starts_loop(const Guesser *guesser, BlockId id) {
    const Loops *loops = guesser->loops;
    if (ir_terminator(guesser->function, id)->opcode != IR_JUMP)
        return false;
    BlockId next = ir_block(guesser->function, id)->successors[0];
    return loop_of(loops, next)->header == next && loops->dominators.nodes[next].parent == id;
}

static float share_of_first_way(const Guesser *guesser, BlockId block) {
    const Instruction *branch = ir_terminator(guesser->function, block);
    const BlockId *successors = ir_block(guesser->function, block)->successors;
    const NaturalLoop *loop = loop_of(guesser->loops, block);
    const bool *is_cold = guesser->odds.is_cold;
    if (is_cold[successors[0]] != is_cold[successors[1]])
        return is_cold[successors[0]] ? ALMOST_NEVER : 1 - ALMOST_NEVER;
    if (branch->likelihood != EVEN_ODDS)
        return branch->likelihood == LIKELY_FALSE ? UNEXPECTED : 1 - UNEXPECTED;
    bool first_stays = loop_contains(guesser->loops, loop, successors[0]);
    if (first_stays != loop_contains(guesser->loops, loop, successors[1]))
        return first_stays ? 1 - LEAVING : LEAVING;
    if (starts_loop(guesser, successors[0]) != starts_loop(guesser, successors[1]))
        return starts_loop(guesser, successors[0]) ? 1 - SKIPPING : SKIPPING;
    float odds = odds_of_test(guesser->function, condition_of(branch)) *
                 odds_of_way(guesser, (Edge){block, 0}) / odds_of_way(guesser, (Edge){block, 1});
    odds = MIN(MAX(odds, AT_MOST), 1 / AT_MOST);
    return odds / (1 + odds);
}

static float odds_of_block(const Guesser *guesser, BlockId id) {
    const Block *block = ir_block(guesser->function, id);
    const bool *is_cold = guesser->odds.is_cold;
    uint32_t warm_count = 0;
    if (ir_terminator(guesser->function, id)->opcode == IR_BRANCH)
        return share_of_first_way(guesser, id);
    for (uint32_t i = 0; i < block->successor_count; i++)
        warm_count += is_cold[id] || !is_cold[block->successors[i]];
    return 1.0F / MAX(warm_count, 1);
}

Odds guess_odds(const IrFunction *function, const Loops *loops, Arena *scratch) {
    size_t count = function->blocks.count;
    Guesser guesser = {function,
                       loops,
                       {ARENA_ARRAY(scratch, float, count), ARENA_ARRAY(scratch, bool, count)},
                       ARENA_ARRAY(scratch, bool, count)};
    for (uint32_t place = loops->dominators.count; place--;)
        survey_block(&guesser, loops->order[place]);
    for (uint32_t place = 0; place < loops->dominators.count; place++)
        guesser.odds.of_block[loops->order[place]] = odds_of_block(&guesser, loops->order[place]);
    return guesser.odds;
}
