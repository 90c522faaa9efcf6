// A function that returns the result of calling itself becomes a loop.
//
// Needs: nothing.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/calls/tail_position.h"
#include "cc1/opt/passes.h"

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
    for (size_t i = 0; i <= function->parameters.count; i++)
        ir_new_slot(function, sizeof(IrWide), sizeof(IrWide)); // room for a value of any type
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
