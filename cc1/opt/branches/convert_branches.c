// Removes branches that cost more than the work that they skip. One that only chooses between cheap
// numbers becomes a SELECT, and two tests of one value that lead to the same place become one
// test of a range. Three or more may become the test of a bit: see bit_tests.c.
//
// Needs: empty blocks bypassed, as tidy_blocks leaves them.
#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/bit_tests.h"
#include "cc1/opt/passes.h"

// The work is that of both sides. A new SELECT counts as one; one that a side already has, as more.
enum { SELECT_WORK = 4, TOO_MUCH_WORK = 100 };

// Floating arithmetic is not run in vain, unless its exceptions are of no interest.
static bool is_harmless(const IrFunction *function, const Instruction *instruction) {
    if (!ir_has(instruction, OP_PURE) || ir_has(instruction, OP_MAY_TRAP))
        return false;
    if (is_allowed(function, MAY_IGNORE_TRAPS) && ir_has(instruction, OP_BASIC) &&
        ir_lives_in_register(instruction->type) && is_plain(instruction))
        return true;
    return instruction->opcode == IR_NEGATE || instruction->opcode == IR_ABSOLUTE ||
           (ir_is_integer(instruction->type) &&
            ir_is_integer(ir_type_of(function, left_of(instruction))));
}

// The lesser or the greater of two values, as one half of a clamp is.
static bool is_extreme(const IrFunction *function, const Instruction *choice) {
    const Instruction *test = ir_at(function, condition_of(choice));
    return test->opcode == IR_COMPARE &&
           (left_of(test) == if_true_of(choice) || left_of(test) == if_false_of(choice));
}

// The cost of running a block where the program would have skipped it.
static unsigned speculation_cost(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    unsigned cost = 0, count = 0;
    if (block->predecessor_count != 1 || block->label)
        return TOO_MUCH_WORK;
    for (Value value = block->first; value != block->last; value = ir_at(function, value)->next) {
        const Instruction *instruction = ir_at(function, value);
        if (!is_harmless(function, instruction) || ++count > 2 * target_costs->branch_work)
            return TOO_MUCH_WORK;
        cost += instruction->opcode == IR_SELECT && !is_extreme(function, instruction)
                    ? SELECT_WORK
                    : instruction->opcode != IR_TRUNCATE;
    }
    return cost;
}

// ---- Choices

// One side of a branch: the edge by which it reaches the place where the two sides may meet.
static Edge follow_side(const IrFunction *function, Edge edge, unsigned *work) {
    BlockId side = ir_edge_target(function, edge);
    unsigned cost = speculation_cost(function, side);
    if (cost == TOO_MUCH_WORK || ir_terminator(function, side)->opcode != IR_JUMP)
        return edge;
    *work += cost;
    return (Edge){side, 0};
}

// A floating value can be chosen only by the order of two of its own type. An integer can be chosen
// by any test that a conditional move can follow.
static bool can_select(const IrFunction *function, BlockId block, IrType type) {
    const Instruction *test =
        ir_at(function, ir_operand(function, ir_block(function, block)->last, 0));
    IrType compared = test->opcode == IR_COMPARE ? ir_type_of(function, left_of(test)) : IR_I32;
    if (!(target_costs->selected_types & IR_TYPE_BIT(type)))
        return false;
    if (ir_is_integer(type))
        return ir_is_integer(compared) || !is_equality(test->condition) ||
               target_costs->selects_on_floating_equality;
    return type == compared && !test->integer && is_signed_order(test->condition);
}

static Value build_choice(IrBuilder *builder, Value if_true, Value if_false) {
    IrFunction *function = builder->function;
    Value condition = ir_operand(function, builder->before, 0);
    IrType type = ir_type_of(function, if_true);
    if (ir_is_integer(type))
        return build_select(builder, condition, if_true, if_false);
    Instruction test = *ir_at(function, condition);
    Value choice = BUILD(builder, IR_FLOATING_SELECT, type, left_of(&test), right_of(&test),
                         if_true, if_false);
    ir_at(function, choice)->condition = test.condition;
    return choice;
}

// A block's only instruction, if that has a constant for its second operand; or 0.
static Value lone_operation(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    const Instruction *first = ir_at(function, block->first);
    return block->predecessor_count == 1 && first->next == block->last && ir_has(first, OP_PURE) &&
                   first->operand_count == 2 && ir_opcode(function, right_of(first)) == IR_CONSTANT
               ? block->first
               : 0;
}

// `x < 0 ? x - 0.5 : x + 0.5` is one sum, with a choice of constants.
static bool share_operation(IrFunction *function, BlockId block) {
    const BlockId *sides = ir_block(function, block)->successors;
    Value first = lone_operation(function, sides[0]), second = lone_operation(function, sides[1]);
    Instruction one = *ir_at(function, first), other = *ir_at(function, second);
    if (!first || !second || one.opcode != other.opcode || !ir_is_floating(one.type) ||
        left_of(&one) != left_of(&other) || !can_select(function, block, one.type))
        return false;
    IrBuilder builder = ir_before_terminator(function, block);
    Value shared = build_binary(&builder, one.opcode, left_of(&one),
                                build_choice(&builder, right_of(&one), right_of(&other)));
    ir_replace(function, first, shared);
    ir_replace(function, second, shared);
    return true;
}

static unsigned count_selects(const IrFunction *function, BlockId block, const Edge sides[2]) {
    unsigned count = 0;
    FOR_EACH_PHI (phi, function, ir_edge_target(function, sides[0])) {
        if (ir_same_value(function, ir_operand(function, phi, ir_edge_arrival(function, sides[0])),
                          ir_operand(function, phi, ir_edge_arrival(function, sides[1]))))
            continue;
        if (!can_select(function, block, ir_type_of(function, phi)) ||
            ++count > target_costs->most_selects)
            return TOO_MUCH_WORK;
    }
    return count;
}

static void make_selects(IrFunction *function, BlockId block, const Edge sides[2]) {
    IrBuilder builder = ir_before_terminator(function, block);
    for (int i = 0; i < 2; i++) {
        const Block *side = ir_block(function, sides[i].from);
        while (sides[i].from != block && side->first != side->last)
            ir_move(function, side->first, block, builder.before);
    }
    uint32_t first = ir_edge_arrival(function, sides[0]),
             second = ir_edge_arrival(function, sides[1]);
    FOR_EACH_PHI (phi, function, ir_edge_target(function, sides[0])) {
        Value if_true = ir_operand(function, phi, first),
              if_false = ir_operand(function, phi, second);
        if (!ir_same_value(function, if_true, if_false)) {
            Value choice = build_choice(&builder, if_true, if_false);
            ir_operands(ir_at(function, phi))[first] = choice;
        }
    }
}

// A branch that nearly always goes one way is predicted, and then costs less than any SELECT.
static bool is_worth_converting(const IrFunction *function, BlockId block, unsigned work) {
    static const float LOPSIDED = 0.02F, BALANCED = 0.15F;
    unsigned limit = optimizing_for_size(function) ? target_costs->branch_work_for_size
                                                   : target_costs->branch_work;
    if (!is_measured(function, block))
        return ir_terminator(function, block)->likelihood == EVEN_ODDS && work <= limit;
    float share = share_of_edge(function, (Edge){block, 0}), rarer = MIN(share, 1 - share);
    return rarer >= LOPSIDED && work <= (rarer >= BALANCED ? 2 * limit : limit);
}

static bool convert_choice(IrFunction *function, BlockId block) {
    unsigned work = 0;
    Edge sides[2] = {follow_side(function, (Edge){block, 0}, &work),
                     follow_side(function, (Edge){block, 1}, &work)};
    BlockId meeting = ir_edge_target(function, sides[0]);
    if (meeting != ir_edge_target(function, sides[1]) ||
        !is_worth_converting(function, block, work + count_selects(function, block, sides)))
        return false;
    make_selects(function, block, sides);
    ir_keep_only_edge(function, (Edge){block, 0});
    if (sides[1].from != block) {
        ir_remove_edges(function, sides[1].from);
        ir_unplace_block(function, sides[1].from);
    }
    // The whole may now be one side of another branch.
    if (sides[0].from != block)
        ir_merge_successor(function, block);
    if (ir_block(function, meeting)->predecessor_count == 1 &&
        size_of_copy(function, meeting, target_costs->branch_work) <= target_costs->branch_work)
        ir_merge_successor(function, block);
    return true;
}

// ---- Ranges

// Tries to do without the branch that `first` leaves, by widening the test of `second`.
static bool unite_edges(IrFunction *function, Edge first, Edge second) {
    BlockId target = ir_edge_target(function, first);
    if (ir_edge_target(function, second) != target)
        return false;
    Test earlier = test_of_edge(function, first), later = test_of_edge(function, second), either;
    if (ir_is_narrow(earlier.type) || !unite_tests(&earlier, &later, &either) ||
        !ir_same_phi_operands(function, target, ir_edge_arrival(function, first),
                              ir_edge_arrival(function, second)))
        return false;
    IrBuilder builder = ir_before_terminator(function, second.from);
    bool uses_opposite;
    Test range = narrower_range(either, &uses_opposite);
    Value distance = build_immediate(&builder, IR_ADD, range.left, -range.low);
    Value condition = build_compare_immediate(
        &builder, uses_opposite == second.index ? IF_BELOW_EQUAL : IF_ABOVE, distance, range.span);
    ir_operands(ir_terminator(function, second.from))[0] = condition;
    float *counts = ir_block(function, second.from)->counts,
          *sooner = ir_block(function, first.from)->counts;
    if (counts && sooner) {
        counts[!second.index] = sooner[!first.index] * (1 - share_of_edge(function, second));
        counts[second.index] = MAX(sooner[0] + sooner[1] - counts[!second.index], 0);
    }
    ir_keep_only_edge(function, (Edge){first.from, !first.index});
    return true;
}

static bool convert_range(IrFunction *function, BlockId block) {
    enum { MOST_WORK_BEFORE_TEST = 2 };
    for (uint32_t i = 0; i < 2; i++) {
        BlockId next = ir_block(function, block)->successors[!i];
        if (ir_terminator(function, next)->opcode == IR_BRANCH &&
            speculation_cost(function, next) <= MOST_WORK_BEFORE_TEST &&
            (unite_edges(function, (Edge){block, i}, (Edge){next, 0}) ||
             unite_edges(function, (Edge){block, i}, (Edge){next, 1}))) {
            ir_merge_successor(function, block);
            return true;
        }
    }
    return false;
}

static bool ends_in_branch(const IrFunction *function, BlockId block) {
    return ir_block(function, block)->is_placed &&
           ir_terminator(function, block)->opcode == IR_BRANCH;
}

// A range grows forwards along a chain of tests, and a choice outwards from the innermost.
bool convert_branches(IrFunction *function, Arena *scratch) {
    Postorder order = find_postorder(function, scratch);
    bool has_changed = false;
    for (uint32_t i = order.count; i--;)
        while (ends_in_branch(function, order.blocks[i]) &&
               convert_range(function, order.blocks[i]))
            has_changed = true;
    for (uint32_t i = order.count; i--;)
        has_changed |=
            ends_in_branch(function, order.blocks[i]) && convert_set(function, order.blocks[i]);
    for (uint32_t i = 0; i < order.count; i++)
        while (ends_in_branch(function, order.blocks[i]) &&
               (share_operation(function, order.blocks[i]) ||
                convert_choice(function, order.blocks[i])))
            has_changed = true;
    return has_changed;
}
