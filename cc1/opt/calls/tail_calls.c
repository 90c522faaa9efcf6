// A call whose result is returned at once needs nothing more of its caller's frame, so it can be a
// jump. There are two passes. remove_tail_recursion makes a loop of a function that calls itself in
// that way, and mark_tail_calls marks any such call for the back end.
//
// Both need: nothing. mark_tail_calls leaves: a return straight after each call that it marks.
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/passes.h"

// ---- Finding the return, which may lie a few jumps away and be reached through phis

// Whether it gives the program an address in the frame that is not a slot's. A va_list, which may
// itself be anywhere, points to the saved registers and to the arguments on the stack.
static bool exposes_frame(Opcode opcode) {
    return opcode == IR_ALLOCATE || opcode == IR_FRAME_ADDRESS || opcode == IR_VA_START;
}

// Whether nothing can point into the frame.
static bool can_give_up_frame(const IrFunction *function, Arena *scratch) {
    if (function->calls_setjmp)
        return false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            if (exposes_frame(ir_opcode(function, value)))
                return false;
    return function->slots.count == 1 ||
           !memchr(find_escapes(function, scratch), true, function->slots.count);
}

// Finds what the function returns if nothing but phis and a return follow the block. The count is
// -1 if something else does.
static int returned_values(const IrFunction *function, BlockId block, Value *values) {
    enum { MOST_JUMPS = 4 };
    Edge path[MOST_JUMPS];
    int length = 0;
    while (ir_terminator(function, block)->opcode == IR_JUMP && length < MOST_JUMPS) {
        path[length++] = (Edge){block, 0};
        block = ir_block(function, block)->successors[0];
        Value previous = ir_terminator(function, block)->previous;
        if (previous && ir_opcode(function, previous) != IR_PHI)
            return -1;
    }
    const Instruction *exit = ir_terminator(function, block);
    if (exit->opcode != IR_RETURN)
        return -1;
    for (uint32_t i = 0; i < exit->operand_count; i++) {
        values[i] = ir_operands(exit)[i];
        for (int step = length; step--;)
            if (ir_at(function, values[i])->block == ir_edge_target(function, path[step]))
                values[i] = ir_operand(function, values[i], ir_edge_arrival(function, path[step]));
    }
    return (int)exit->operand_count;
}

// Whether all that follows the value's block is a return, of that value or of none.
static bool is_returned(const IrFunction *function, Value value) {
    Value values[IR_MOST_RESULTS];
    int count = returned_values(function, ir_at(function, value)->block, values);
    return count == 0 || (count == 1 && values[0] == value);
}

// ---- Calls that become jumps

bool mark_tail_calls(IrFunction *function, Arena *scratch) {
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        Value call = ir_terminator(function, block)->previous, values[IR_MOST_RESULTS];
        if (ir_opcode(function, call) != IR_CALL || ir_at(function, call)->call->blocks ||
            ir_at(function, call)->call->effects & EFFECT_RETURNS_TWICE ||
            !is_returned(function, call))
            continue;
        if (!has_changed && !can_give_up_frame(function, scratch))
            return false;
        int count = returned_values(function, block, values);
        ir_remove_terminator(function, block);
        IrBuilder builder = {function, block, .position = ir_at(function, call)->position};
        build_operation(&builder, IR_RETURN, IR_VOID, values, count);
        ir_at(function, call)->call->is_tail = has_changed = true;
    }
    return has_changed;
}

// ---- Recursion that becomes a loop

// In `return n * f(n - 1)`, the multiplication can be done first, into a running product.
typedef struct Recursion {
    Value call;
    Value combination; // the ADD or MULTIPLY of its result, or 0
} Recursion;

static bool calls_itself(const IrFunction *function, const Instruction *call) {
    if (call->opcode != IR_CALL || direct_callee(function, call) != function->symbol ||
        call->call->blocks || call->operand_count != function->parameters.count + 1)
        return false;
    for (size_t i = 0; i < function->parameters.count; i++)
        if (ir_type_of(function, argument_of(call, i)) != function->parameters.items[i].type ||
            !ir_lives_in_register(function->parameters.items[i].type))
            return false;
    return true;
}

static Recursion find_recursion(const IrFunction *function, BlockId block) {
    Value last = ir_terminator(function, block)->previous;
    const Instruction *instruction = ir_at(function, last);
    Recursion found = {.call = last};
    if ((instruction->opcode == IR_ADD || instruction->opcode == IR_MULTIPLY) &&
        ir_is_integer(instruction->type) &&
        (left_of(instruction) == instruction->previous) !=
            (right_of(instruction) == instruction->previous))
        found = (Recursion){instruction->previous, last};
    return calls_itself(function, ir_at(function, found.call)) && is_returned(function, last)
               ? found
               : (Recursion){0};
}

// Each parameter, and the running result, goes through a slot for promote_slots to deal with.
typedef struct Looper {
    IrFunction *function;
    BlockId top;
    SlotId first_slot; // the running result's; the parameters' follow
    Opcode combiner;   // IR_NOTHING if there is no running result
    IrType type;
} Looper;

static Value variable_address(const Looper *looper, uint32_t index) {
    return ir_slot_address(looper->function, looper->first_slot + index);
}

static void open_loop(Looper *looper) {
    IrFunction *function = looper->function;
    BlockId entry = function->first_block;
    looper->first_slot = function->slots.count;
    ir_forget_lost_parameters(function);
    for (size_t i = 0; i <= function->parameters.count; i++)
        ir_new_slot(function, LARGEST_VECTOR, sizeof(IrWide)); // room for a value of any type
    looper->top = ir_split_block(function, ir_at_start(function, entry).before);
    ir_end_with_jump(function, entry, looper->top, 0);
    IrBuilder start = ir_before_terminator(function, entry),
              top = ir_at_start(function, looper->top);
    for (Value old = ir_block(function, entry)->first; ir_opcode(function, old) == IR_PARAMETER;
         old = ir_at(function, old)->next) {
        Instruction parameter = *ir_at(function, old);
        Value fresh = ir_new_instruction(function, IR_PARAMETER, parameter.type, 0);
        ir_at(function, fresh)->index = parameter.index;
        ir_insert(function, fresh, entry, old);
        build_store(&start, variable_address(looper, 1 + parameter.index), fresh, 0);
        ir_replace(
            function, old,
            build_load(&top, parameter.type, variable_address(looper, 1 + parameter.index), 0));
    }
    if (looper->combiner)
        build_store(&start, variable_address(looper, 0),
                    ir_constant(function, looper->type, looper->combiner == IR_MULTIPLY), 0);
}

static Value combine_with_result(const Looper *looper, IrBuilder *builder, Value value) {
    Value so_far = build_load(builder, looper->type, variable_address(looper, 0), 0);
    return build_binary(builder, looper->combiner, so_far, value);
}

static void close_loop(const Looper *looper, Recursion recursion) {
    IrFunction *function = looper->function;
    IrBuilder builder = ir_before(function, recursion.call);
    for (uint32_t i = 1; i < ir_at(function, recursion.call)->operand_count; i++)
        build_store(&builder, variable_address(looper, i), ir_operand(function, recursion.call, i),
                    0);
    if (recursion.combination) {
        const Instruction *combination = ir_at(function, recursion.combination);
        Value other = ir_operands(combination)[left_of(combination) == recursion.call];
        Value result = combine_with_result(looper, &builder, other);
        build_store(&builder, variable_address(looper, 0), result, 0);
        ir_replace(function, recursion.combination, ir_undefined(function, looper->type));
    }
    ir_remove_terminator(function, builder.block);
    ir_replace(function, recursion.call,
               ir_undefined(function, ir_type_of(function, recursion.call)));
    ir_end_with_jump(function, builder.block, looper->top, builder.position);
}

static void combine_at_returns(const Looper *looper) {
    IrFunction *function = looper->function;
    FOR_EACH_BLOCK (block, function) {
        const Instruction *exit = ir_terminator(function, block);
        if (exit->opcode != IR_RETURN || !exit->operand_count)
            continue;
        IrBuilder builder = ir_before_terminator(function, block);
        Value result = combine_with_result(looper, &builder, operand_of(exit));
        ir_operands(ir_terminator(function, block))[0] = result;
    }
}

bool remove_tail_recursion(IrFunction *function, Arena *scratch) {
    Looper looper = {.function = function};
    VECTOR(Recursion) recursions = {0};
    FOR_EACH_BLOCK (block, function) {
        Recursion found = find_recursion(function, block);
        const Instruction *combination = ir_at(function, found.combination);
        if (!found.call ||
            (found.combination && looper.combiner && looper.combiner != combination->opcode))
            continue;
        VECTOR_PUSH(recursions, found);
        if (found.combination) {
            looper.combiner = combination->opcode;
            looper.type = combination->type;
        }
    }
    bool is_possible = recursions.count && !function->is_variadic &&
                       is_final_definition(function->symbol) &&
                       can_give_up_frame(function, scratch);
    if (is_possible) {
        open_loop(&looper);
        for (size_t i = 0; i < recursions.count; i++)
            close_loop(&looper, recursions.items[i]);
        if (looper.combiner)
            combine_at_returns(&looper);
        ir_settle(function);
        promote_slots_from(function, scratch, looper.first_slot);
    }
    VECTOR_FREE(recursions);
    return is_possible;
}
