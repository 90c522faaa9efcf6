// All of this is arithmetic modulo the width of a pointer, in which the laws hold whether or not
// anything wraps.
#include "cc1/opt/loops/linear.h"

enum { DEEPEST_EXPRESSION = 6, LONGEST_STEP = 1 << 30 };

bool begin_counted_loop(CountedLoop *counted, IrFunction *function, const Loops *loops,
                        const NaturalLoop *loop) {
    *counted = (CountedLoop){function, loops, loop, back_edge_of(function, loops, loop),
                             ir_before_terminator(function, preheader_of(loops, loop))};
    return counted->back.from && !loop->has_inner_loops;
}

// ---- Counting turns

// A larger step than 1 may carry a counter past its limit, and round again. If the step is a power
// of two it would then do so for ever, and otherwise a counter as wide as a pointer nearly so. A
// loop that walks along an array cannot.
static bool may_stop_after_wrapping(const IrFunction *function, const Bound *bound) {
    return !is_power_of_two(llabs(bound->counter.step)) &&
           ir_type_of(function, bound->limit) != function->pointer_type;
}

// An unsigned `i <= limit` may go on for ever, with nothing undefined.
static bool may_never_fail(const Bound *bound) {
    return bound->goes_on == IF_BELOW_EQUAL || bound->goes_on == IF_ABOVE_EQUAL;
}

bool has_sure_turns(const Bound *bound) {
    return is_power_of_two(llabs(bound->counter.step)) && !may_never_fail(bound);
}

static bool is_countable(const IrFunction *function, const Bound *bound) {
    Condition goes_on = bound->goes_on;
    int64_t step = bound->counter.step;
    IrType type = ir_type_of(function, bound->limit);
    if (step <= -LONGEST_STEP || step >= LONGEST_STEP || ir_is_narrow(type) ||
        (goes_on == IF_NOT_EQUAL && may_stop_after_wrapping(function, bound)))
        return false;
    bool is_upwards = without_sign(goes_on) == IF_BELOW || without_sign(goes_on) == IF_BELOW_EQUAL;
    bool is_downwards =
        without_sign(goes_on) == IF_ABOVE || without_sign(goes_on) == IF_ABOVE_EQUAL;
    return goes_on == IF_NOT_EQUAL || (step > 0 ? is_upwards : is_downwards);
}

bool find_bound(const CountedLoop *counted, Bound *bound) {
    const IrFunction *function = counted->function;
    const Instruction *branch = ir_terminator(function, counted->back.from);
    const Instruction *test = ir_at(function, condition_of(branch));
    if (branch->opcode != IR_BRANCH ||
        loop_contains(counted->loops, counted->loop,
                      ir_block(function, counted->back.from)->successors[!counted->back.index]) ||
        test->opcode != IR_COMPARE || !ir_is_integer(ir_type_of(function, left_of(test))))
        return false;
    bool is_swapped = is_invariant(counted, left_of(test));
    Condition goes_on = counted->back.index ? opposite_condition(test->condition) : test->condition;
    *bound = (Bound){.goes_on = is_swapped ? swapped_condition(goes_on) : goes_on,
                     .limit = ir_operands(test)[!is_swapped]};
    return is_invariant(counted, bound->limit) &&
           find_tested_counter(function, counted->back, ir_operands(test)[is_swapped],
                               &bound->counter, &bound->offset) &&
           is_countable(function, bound);
}

// How many of the values that the counter takes, from the one with this offset on, pass the test.
// That is right only if the first of them does, which `passes` tells.
static Value count_passing(CountedLoop *counted, const Bound *bound, int64_t offset,
                           Value *passes) {
    IrBuilder *builder = &counted->before;
    IrType type = ir_type_of(counted->function, bound->limit);
    int64_t step = bound->counter.step;
    bool includes_limit = without_sign(bound->goes_on) == IF_BELOW_EQUAL ||
                          without_sign(bound->goes_on) == IF_ABOVE_EQUAL;
    Value first = build_resize(builder, bound->counter.start, type, false);
    first = build_immediate(builder, IR_ADD, first, offset);
    *passes = build_compare(builder, bound->goes_on, first, bound->limit);
    Value distance = step > 0 ? build_binary(builder, IR_SUBTRACT, bound->limit, first)
                              : build_binary(builder, IR_SUBTRACT, first, bound->limit);
    distance = build_immediate(builder, IR_ADD, distance, includes_limit ? 0 : -1);
    Value steps =
        is_power_of_two(llabs(step))
            ? build_immediate(builder, IR_SHIFT_RIGHT_UNSIGNED, distance, __builtin_ctzll(step))
            : build_immediate(builder, IR_DIVIDE_UNSIGNED, distance, llabs(step));
    return build_immediate(builder, IR_ADD, steps, 1);
}

Value build_further_turns(CountedLoop *counted, const Bound *bound) {
    Value passes, turns = count_passing(counted, bound, bound->offset, &passes);
    turns = build_select(&counted->before, passes, turns,
                         ir_constant(counted->function, ir_type_of(counted->function, turns), 0));
    return build_resize(&counted->before, turns, counted->function->pointer_type, false);
}

// The test that the loop would have made before its first turn has usually been made, and folds.
Value build_likely_turns(CountedLoop *counted, const Bound *bound, Value *is_right) {
    IrBuilder *builder = &counted->before;
    Value turns = count_passing(counted, bound,
                                (int64_t)((uint64_t)bound->offset - bound->counter.step), is_right);
    if (may_stop_after_wrapping(counted->function, bound) || may_never_fail(bound)) {
        Value beyond = build_immediate(builder, IR_ADD, bound->limit, bound->counter.step);
        *is_right = build_binary(builder, IR_AND, *is_right,
                                 build_compare(builder, bound->goes_on, bound->limit, beyond));
    }
    return build_resize(builder, turns, counted->function->pointer_type, false);
}

// ---- Linear values

// For a product or a shift with one invariant operand.
static void scale(const IrFunction *function, const Instruction *product, Value factor,
                  Linear *linear) {
    int64_t constant = 0;
    linear->is_fixed &= ir_is_constant(function, factor, &constant);
    linear->multiple = (int64_t)(product->opcode == IR_MULTIPLY
                                     ? (uint64_t)linear->multiple * constant
                                     : (uint64_t)linear->multiple
                                           << (constant & (8 * ir_size(product->type) - 1)));
}

static bool search_linear(const CountedLoop *counted, Value value, Linear *linear, int depth) {
    const Instruction *instruction = ir_at(counted->function, value);
    Opcode opcode = instruction->opcode;
    Linear left, right;
    *linear = (Linear){.is_fixed = true};
    if (is_invariant(counted, value))
        return true;
    if (instruction->type != counted->function->pointer_type || depth == DEEPEST_EXPRESSION)
        return false;
    if (opcode == IR_PHI) {
        *linear = (Linear){value, .is_fixed = true, .multiple = 1};
        return find_counter(counted->function, counted->back, value, &(Counter){0});
    }
    if ((opcode != IR_ADD && opcode != IR_SUBTRACT && opcode != IR_MULTIPLY &&
         opcode != IR_SHIFT_LEFT) ||
        !search_linear(counted, left_of(instruction), &left, depth + 1) ||
        !search_linear(counted, right_of(instruction), &right, depth + 1) ||
        !left.counter == !right.counter)
        return false;
    *linear = left.counter ? left : right;
    linear->operations++;
    if (opcode == IR_MULTIPLY || opcode == IR_SHIFT_LEFT)
        scale(counted->function, instruction, ir_operands(instruction)[left.counter != 0], linear);
    else if (opcode == IR_SUBTRACT && right.counter)
        linear->multiple = (int64_t) - (uint64_t)linear->multiple;
    return true;
}

bool find_linear(const CountedLoop *counted, Value value, Linear *linear) {
    return search_linear(counted, value, linear, 0);
}

bool is_consecutive(const CountedLoop *counted, Value address, IrType type, Value *start) {
    Linear linear;
    Counter counter;
    if (!find_linear(counted, address, &linear) || !linear.counter || !linear.is_fixed)
        return false;
    find_counter(counted->function, counted->back, linear.counter, &counter);
    *start = counter.start;
    return ir_wrap(counted->function->pointer_type, (uint64_t)linear.multiple * counter.step) ==
           ir_size(type);
}

Value build_value_at(CountedLoop *counted, Value value, Value counter) {
    Instruction instruction = *ir_at(counted->function, value);
    if (is_invariant(counted, value))
        return value;
    if (instruction.opcode == IR_PHI)
        return counter;
    Value left = build_value_at(counted, left_of(&instruction), counter);
    Value right = build_value_at(counted, right_of(&instruction), counter);
    return build_flagged(&counted->before, instruction.opcode, left, right,
                         instruction.flags & IR_POINTER);
}

Value build_slope(CountedLoop *counted, Value value) {
    Instruction instruction = *ir_at(counted->function, value);
    if (instruction.opcode == IR_PHI)
        return ir_constant(counted->function, counted->function->pointer_type, 1);
    bool is_on_right = is_invariant(counted, left_of(&instruction));
    Value slope = build_slope(counted, ir_operands(&instruction)[is_on_right]);
    if (instruction.opcode == IR_MULTIPLY || instruction.opcode == IR_SHIFT_LEFT)
        return build_binary(&counted->before, instruction.opcode, slope,
                            ir_operands(&instruction)[!is_on_right]);
    return instruction.opcode == IR_SUBTRACT && is_on_right
               ? build_unary(&counted->before, IR_NEGATE, slope)
               : slope;
}
