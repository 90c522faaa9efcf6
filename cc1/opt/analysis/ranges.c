// Most values have no range narrower than their type's, and take no room but a zero.
#include "cc1/opt/analysis/ranges.h"

// These bound the search round a loop, and back from a tested value to what it was made of.
enum { MOST_LOOP_STEPS = 24, DEEPEST_NARROWING = 3 };

// Indexes into the intervals, or 0.
typedef struct ValueRanges {
    uint32_t current;
    uint32_t arriving; // for a phi that has not been reached: what its edges so far have brought
} ValueRanges;

typedef struct Narrowing {
    BlockId block; // where it began to hold, or 0 for the edge in hand
    Value value;
    uint32_t before;
} Narrowing;

Ranges begin_ranges(IrFunction *function, Arena *scratch) {
    Ranges ranges = {function,
                     scratch,
                     find_dominators(function, scratch),
                     ARENA_ARRAY(scratch, ValueRanges, function->instructions.count),
                     function->instructions.count,
                     .cases = ARENA_ARRAY(scratch, Interval *, function->blocks.count)};
    VECTOR_PUSH(ranges.intervals, NO_NUMBERS);
    return ranges;
}

void end_ranges(Ranges *ranges) {
    VECTOR_FREE(ranges->intervals);
    VECTOR_FREE(ranges->narrowings);
}

static uint32_t keep(Ranges *ranges, Interval interval) {
    VECTOR_PUSH(ranges->intervals, interval);
    return ranges->intervals.count - 1;
}

Interval range_of(const Ranges *ranges, Value value) {
    value = ir_resolve(ranges->function, value);
    const Instruction *instruction = ir_at(ranges->function, value);
    if (instruction->opcode == IR_CONSTANT)
        return (Interval){instruction->integer, instruction->integer};
    uint32_t index = value < ranges->value_count ? ranges->values[value].current : 0;
    return index ? ranges->intervals.items[index] : all_numbers(instruction->type);
}

static bool may_compare(Interval left, Condition condition, Interval right) {
    return !is_empty_interval(constrain(left, condition, right)) &&
           !is_empty_interval(constrain(right, swapped_condition(condition), left));
}

Interval range_of_comparison(Interval left, Condition condition, Interval right) {
    if (!may_compare(left, condition, right))
        return (Interval){0, 0};
    return (Interval){!may_compare(left, opposite_condition(condition), right), 1};
}

// ---- Narrowing

// What is learnt of `x + 5`, or of x made wider, is learnt of x too.
static void narrow(Ranges *ranges, Value value, Interval interval, int depth) {
    const IrFunction *function = ranges->function;
    const Instruction *instruction = ir_at(function, value = ir_resolve(function, value));
    Interval old = range_of(ranges, value);
    interval = intersection(interval, old);
    if (is_empty_interval(interval) || lies_within(old, interval) || !instruction->block ||
        value >= ranges->value_count)
        return;
    VECTOR_PUSH(ranges->narrowings,
                (Narrowing){ranges->block, value, ranges->values[value].current});
    ranges->values[value].current = keep(ranges, interval);
    int64_t addend;
    if (depth == DEEPEST_NARROWING)
        return;
    if (instruction->opcode == IR_ADD &&
        ir_is_constant(function, ir_operand(function, value, 1), &addend) && addend != INT64_MIN)
        narrow(ranges, left_of(instruction),
               interval_of_sum(instruction->type, interval, (Interval){-addend, -addend}, false),
               depth + 1);
    else if (instruction->opcode == IR_SIGN_EXTEND ||
             (instruction->opcode == IR_ZERO_EXTEND &&
              lies_within(interval,
                          all_numbers(ir_type_of(function, ir_operand(function, value, 0))))))
        narrow(ranges, operand_of(instruction), interval, depth + 1);
}

static void assume(Ranges *ranges, Value condition, bool is_true) {
    const IrFunction *function = ranges->function;
    const Instruction *test = ir_at(function, condition);
    if (test->opcode != IR_COMPARE)
        return;
    Value left = ir_operand(function, condition, 0), right = ir_operand(function, condition, 1);
    if (!ir_is_integer(ir_type_of(function, left)))
        return;
    Condition relation = is_true ? test->condition : opposite_condition(test->condition);
    Interval first = range_of(ranges, left), second = range_of(ranges, right);
    narrow(ranges, left, constrain(first, relation, second), 0);
    if (second.low != second.high)
        narrow(ranges, right, constrain(second, swapped_condition(relation), first), 0);
}

static const Interval *list_cases(Ranges *ranges, BlockId id) {
    if (ranges->cases[id])
        return ranges->cases[id];
    const Instruction *terminator = ir_terminator(ranges->function, id);
    const IrCase *first = terminator->table->cases, *end = first + terminator->table->count;
    uint32_t count = ir_block(ranges->function, id)->successor_count;
    Interval *cases = ranges->cases[id] = ARENA_ARRAY(ranges->scratch, Interval, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] = i ? NO_NUMBERS : (Interval){INT64_MIN, INT64_MAX};
    for (const IrCase *at = first; at < end; at++)
        cases[at->successor] = hull(cases[at->successor], (Interval){at->low, at->high});
    return cases;
}

static void follow_edge(Ranges *ranges, Edge edge) {
    const IrFunction *function = ranges->function;
    Value last = ir_block(function, edge.from)->last;
    if (ir_opcode(function, last) == IR_BRANCH)
        assume(ranges, ir_operand(function, last, 0), !edge.index);
    else if (ir_opcode(function, last) == IR_SWITCH && edge.index)
        narrow(ranges, ir_operand(function, last, 0), list_cases(ranges, edge.from)[edge.index], 0);
}

// Undoes the narrowings that do not hold in the block; or for block 0, those of the edge in hand.
// Each on the stack holds wherever a later one does, so the first that stays ends the search.
static void widen_for(Ranges *ranges, BlockId block) {
    while (ranges->narrowings.count) {
        Narrowing latest = VECTOR_LAST(ranges->narrowings);
        if (latest.block && (!block || dominates(&ranges->dominators, latest.block, block)))
            break;
        ranges->values[latest.value].current = latest.before;
        ranges->narrowings.count--;
    }
}

void enter_block(Ranges *ranges, BlockId block) {
    widen_for(ranges, ranges->block = block);
    if (ir_block(ranges->function, block)->predecessor_count == 1)
        follow_edge(ranges, ir_incoming_edge(ranges->function, block, 0));
}

void enter_edge(Ranges *ranges, Edge edge) {
    const IrFunction *function = ranges->function;
    ranges->block = 0;
    follow_edge(ranges, edge);
    FOR_EACH_PHI (phi, function, ir_edge_target(function, edge)) {
        if (!ir_is_integer(ir_type_of(function, phi)))
            continue;
        Interval brought =
            range_of(ranges, ir_operand(function, phi, ir_edge_arrival(function, edge)));
        uint32_t *arriving = &ranges->values[phi].arriving;
        if (*arriving)
            ranges->intervals.items[*arriving] = hull(ranges->intervals.items[*arriving], brought);
        else
            *arriving = keep(ranges, brought);
    }
}

void leave_edge(Ranges *ranges) {
    widen_for(ranges, 0);
}

// ---- Definitions

static bool has_integer_operands(const IrFunction *function, Value value) {
    const Instruction *operation = ir_at(function, value);
    return ir_has(operation, OP_PURE) && operation->operand_count &&
           ir_is_integer(ir_type_of(function, ir_operand(function, value, 0)));
}

static Interval range_of_operation(const Ranges *ranges, Value value) {
    const Instruction *operation = ir_at(ranges->function, value);
    if (!has_integer_operands(ranges->function, value))
        return operation->opcode == IR_COMPARE ? (Interval){0, 1} : all_numbers(operation->type);
    Interval left = range_of(ranges, left_of(operation));
    Interval right = operation->operand_count == 2 ? range_of(ranges, right_of(operation)) : left;
    return operation->opcode == IR_COMPARE
               ? range_of_comparison(left, operation->condition, right)
               : interval_of_operation(ranges->function, operation, left, right);
}

// Each side is chosen only under its own condition, as in `x < 9 ? x : 9`.
static Interval range_of_choice(Ranges *ranges, Value value) {
    Interval range = NO_NUMBERS;
    BlockId block = ranges->block;
    ranges->block = 0;
    for (int side = 1; side <= 2; side++) {
        assume(ranges, ir_operand(ranges->function, value, 0), side == 1);
        range = hull(range, range_of(ranges, ir_operand(ranges->function, value, side)));
        widen_for(ranges, 0);
    }
    ranges->block = block;
    return range;
}

// What comes round a loop to one of its header's phis. It is found by following the operand of the
// back edge backwards, along every way that the value may have been made:
//
//     i = phi 0, next                  one way leads back to i, with 1 added: so i rises
//     next = i == last ? 5 : i + 1     the other starts afresh, from 5
//
// The others are then 0, from outside, and 5. Since i never falls, and the sum may not overflow, i
// is at least 0. Nothing is learnt of how far it rises; the loop's own test tells that.
typedef struct Return {
    Value phi;
    Interval others; // what does not come from the phi itself
    bool rises, falls;
    int steps;
} Return;

// The value comes round with `offset` added to it. What is computed in the loop is unseen: it has
// no range yet, and as an operand it counts as anything.
static void trace_return(const Ranges *ranges, Return *back, Value value, int64_t offset) {
    const IrFunction *function = ranges->function;
    const Instruction *instruction = ir_at(function, value);
    bool is_unseen = dominates(&ranges->dominators, ranges->block, instruction->block);
    int64_t addend;
    if (++back->steps > MOST_LOOP_STEPS) {
        back->others = all_numbers(instruction->type);
    } else if (value == back->phi) {
        back->rises |= offset > 0;
        back->falls |= offset < 0;
    } else if (is_unseen && instruction->opcode == IR_ADD && instruction->flags & IR_NO_WRAP &&
               ir_is_constant(function, ir_operand(function, value, 1), &addend) &&
               fits_int32(addend)) {
        trace_return(ranges, back, ir_operand(function, value, 0), offset + addend);
    } else if (is_unseen && (instruction->opcode == IR_SELECT ||
                             (instruction->opcode == IR_PHI &&
                              instruction->block != ir_at(function, back->phi)->block))) {
        for (uint32_t i = instruction->opcode == IR_SELECT;
             i < instruction->operand_count && back->steps <= MOST_LOOP_STEPS; i++)
            trace_return(ranges, back, ir_operand(function, value, i), offset);
    } else {
        Interval range = is_unseen ? range_of_operation(ranges, value) : range_of(ranges, value);
        back->others = hull(back->others, interval_of_sum(instruction->type, range,
                                                          (Interval){offset, offset}, true));
    }
}

static Interval range_of_phi(const Ranges *ranges, Value phi) {
    const IrFunction *function = ranges->function;
    const Block *block = ir_block(function, ranges->block);
    const DominatorNode *nodes = ranges->dominators.nodes;
    Interval all = all_numbers(ir_type_of(function, phi));
    Return back = {phi, .others = ranges->intervals.items[ranges->values[phi].arriving]};
    for (uint32_t i = 0; i < block->predecessor_count && !lies_within(all, back.others); i++) {
        if (nodes[block->predecessors[i]].place < nodes[ranges->block].place)
            continue; // the walk has been along this edge, so it is in `arriving`
        if (!dominates(&ranges->dominators, ranges->block, block->predecessors[i]))
            return all; // the cycle has another entry
        trace_return(ranges, &back, ir_operand(function, phi, i), 0);
    }
    if (is_empty_interval(back.others) || back.steps > MOST_LOOP_STEPS)
        return all;
    return (Interval){back.falls ? all.low : back.others.low,
                      back.rises ? all.high : back.others.high};
}

Interval learn_range(Ranges *ranges, Value value) {
    const Instruction *instruction = ir_at(ranges->function, value);
    Interval range = instruction->opcode == IR_PHI      ? range_of_phi(ranges, value)
                     : instruction->opcode == IR_SELECT ? range_of_choice(ranges, value)
                                                        : range_of_operation(ranges, value);
    if (!lies_within(all_numbers(instruction->type), range))
        ranges->values[value].current = keep(ranges, range);
    return range;
}
