// A processor runs several instructions at once, but each must wait for its operands. So the time
// that a block takes is often that of its longest chain. Sums can be taken in any order, and the
// chain is shortest if the term that is ready last is added last. In a round of a hash function,
//
//     a = ((f(b) + word) + constant) + a     ->     a = ((a + constant) + word) + f(b)
//
// where b has only just been computed, that takes two additions out of the way of the next round.
// The same goes for AND, OR and XOR.
//
// Needs: nothing. Preserves: the blocks and their edges. No simplifying may follow.
#include "cc1/opt/passes.h"

// A longer sum is taken in parts, since all its terms might have to wait in registers.
enum { FEWEST_TERMS = 3, MOST_TERMS = 6 };

// In cycles, on any recent processor.
enum { LOAD_TIME = 4, MULTIPLY_TIME = 3, CARRIED_TIME = 1 << 8 };

typedef struct Timing {
    uint32_t ready; // in cycles from the start of its block
    uint32_t place; // in its block, from 1
    uint32_t uses;
    Value user; // the last
} Timing;

typedef struct Sum {
    IrFunction *function;
    Timing *timings; // by Value
    Value root;
    Value terms[MOST_TERMS];
    Value steps[MOST_TERMS]; // the instructions that join them, in the order of the code
    unsigned term_count, step_count;
} Sum;

static bool is_associative(const Instruction *instruction) {
    return (instruction->opcode == IR_ADD || ir_has(instruction, OP_BITWISE)) &&
           ir_is_integer(instruction->type) && !(instruction->flags & (IR_POINTER | IR_STEP));
}

static bool is_inner_step(const Sum *sum, Value value) {
    const Instruction *step = ir_at(sum->function, value);
    const Instruction *user = ir_at(sum->function, sum->timings[value].user);
    return sum->timings[value].uses == 1 && step->opcode == user->opcode &&
           step->block == user->block && is_associative(step) && is_associative(user);
}

static bool is_in_block(const Sum *sum, Value value) {
    return ir_at(sum->function, value)->block == ir_at(sum->function, sum->root)->block;
}

static uint32_t place_of(const Sum *sum, Value value) {
    return is_in_block(sum, value) ? sum->timings[value].place : 0;
}

// What the sum hands on to the next turn of a loop is as late as can be.
static uint32_t ready_time(const Sum *sum, Value value) {
    if (value == sum->timings[sum->root].user && ir_opcode(sum->function, value) == IR_PHI)
        return CARRIED_TIME;
    return is_in_block(sum, value) ? sum->timings[value].ready : 0;
}

static uint32_t duration_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_PHI:
    case IR_PARAMETER:
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND: return 0;
    case IR_LOAD: return LOAD_TIME;
    case IR_MULTIPLY:
    case IR_MULTIPLY_HIGH:
    case IR_MULTIPLY_HIGH_UNSIGNED: return MULTIPLY_TIME;
    default: return 1;
    }
}

static void time_instruction(Sum *sum, Value value) {
    const Instruction *instruction = ir_at(sum->function, value);
    uint32_t start = 0;
    for (uint32_t i = 0; instruction->opcode != IR_PHI && i < instruction->operand_count; i++) {
        Value operand = ir_operands(instruction)[i];
        if (ir_at(sum->function, operand)->block == instruction->block)
            start = MAX(start, sum->timings[operand].ready);
    }
    sum->timings[value].ready = start + duration_of(instruction);
}

// Returns when the value is ready as the code stands.
static uint32_t collect_terms(Sum *sum, Value value) {
    if (value != sum->root && (sum->step_count + 1 == MOST_TERMS || !is_inner_step(sum, value))) {
        sum->terms[sum->term_count++] = value;
        return ready_time(sum, value);
    }
    unsigned at = sum->step_count++;
    for (; at && place_of(sum, sum->steps[at - 1]) > place_of(sum, value); at--)
        sum->steps[at] = sum->steps[at - 1];
    sum->steps[at] = value;
    uint32_t left = collect_terms(sum, left_of(ir_at(sum->function, value)));
    uint32_t right = collect_terms(sum, right_of(ir_at(sum->function, value)));
    return MAX(left, right) + 1;
}

// Returns when the whole would then be ready.
static uint32_t sort_terms(Sum *sum) {
    for (unsigned i = 1; i < sum->term_count; i++) {
        Value term = sum->terms[i];
        unsigned at = i;
        for (; at && ready_time(sum, sum->terms[at - 1]) > ready_time(sum, term); at--)
            sum->terms[at] = sum->terms[at - 1];
        sum->terms[at] = term;
    }
    uint32_t ready = ready_time(sum, sum->terms[0]);
    for (unsigned i = 1; i < sum->term_count; i++)
        ready = MAX(ready, ready_time(sum, sum->terms[i])) + 1;
    return ready;
}

// Addresses and carries are selected best in the order that they have.
static bool must_keep_order(const Sum *sum) {
    const Instruction *user = ir_at(sum->function, sum->timings[sum->root].user);
    if ((user->opcode == IR_LOAD || user->opcode == IR_STORE) && address_of(user) == sum->root)
        return true;
    for (unsigned i = 0; i < sum->term_count; i++) {
        const Instruction *term = ir_at(sum->function, sum->terms[i]);
        if (term->opcode == IR_ZERO_EXTEND)
            term = ir_at(sum->function, operand_of(term));
        if (term->opcode == IR_COMPARE || term->opcode == IR_SYMBOL || term->opcode == IR_SLOT)
            return true;
    }
    return false;
}

// Each new step stands where the first old one did that has its operands at hand. The old ones are
// deleted and not reused, since a debugger may know their values.
static void rebuild(Sum *sum) {
    IrFunction *function = sum->function;
    Instruction model = *ir_at(function, sum->root);
    Value total = sum->terms[0];
    const Value *step = sum->steps;
    for (unsigned i = 1; i < sum->term_count; i++) {
        Value term = sum->terms[i];
        while (place_of(sum, *step) < MAX(place_of(sum, term), place_of(sum, sum->terms[0])))
            step++;
        bool swaps = ir_opcode(function, total) == IR_CONSTANT;
        Value left = swaps ? term : total, right = swaps ? total : term;
        if (i + 1 < sum->term_count) {
            IrBuilder builder = ir_before(function, *step);
            total = BUILD(&builder, model.opcode, model.type, left, right);
        } else {
            ir_operands(ir_at(function, sum->root))[0] = left;
            ir_operands(ir_at(function, sum->root))[1] = right;
            ir_at(function, sum->root)->flags = 0;
        }
    }
    for (unsigned i = sum->step_count - 1; i--;)
        ir_delete(function, sum->steps[i]);
}

static bool order_sum(Sum *sum, Value root) {
    sum->root = root;
    sum->term_count = sum->step_count = 0;
    uint32_t before = collect_terms(sum, root);
    if (sum->term_count < FEWEST_TERMS || must_keep_order(sum))
        return false;
    uint32_t after = sort_terms(sum);
    if (after >= before)
        return false;
    rebuild(sum);
    sum->timings[root].ready -= MIN(before - after, sum->timings[root].ready);
    return true;
}

static Timing *count_uses(const IrFunction *function, Arena *scratch) {
    Timing *timings = ARENA_ARRAY(scratch, Timing, function->instructions.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++) {
                Timing *timing = &timings[ir_operands(user)[i]];
                timing->uses++;
                if (ir_opcode(function, timing->user) != IR_PHI)
                    timing->user = value;
            }
        }
    }
    return timings;
}

// Most functions have no sum of three terms, and are spared the counting.
static bool has_long_sum(const IrFunction *function, BlockId block) {
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        if (is_associative(instruction) &&
            (ir_opcode(function, left_of(instruction)) == instruction->opcode ||
             ir_opcode(function, right_of(instruction)) == instruction->opcode))
            return true;
    }
    return false;
}

static bool order_block(Sum *sum, BlockId block) {
    bool has_changed = false;
    uint32_t place = 0;
    FOR_EACH_INSTRUCTION (value, sum->function, block) {
        sum->timings[value].place = ++place;
        time_instruction(sum, value);
        if (is_associative(ir_at(sum->function, value)) && !is_inner_step(sum, value))
            has_changed |= order_sum(sum, value);
    }
    return has_changed;
}

bool order_terms(IrFunction *function, Arena *scratch) {
    Sum sum = {.function = function};
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        if (!has_long_sum(function, block))
            continue;
        if (!sum.timings)
            sum.timings = count_uses(function, scratch);
        has_changed |= order_block(&sum, block);
    }
    return has_changed;
}
