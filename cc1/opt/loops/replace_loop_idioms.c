// A loop that only fills an array with one byte, or copies it from another, becomes a call to
// memset or memcpy, which move many bytes at a time. The empty loop is left for remove_empty_loops.
//
// Needs: loops rotated, counters widened, and no unreachable blocks.
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/passes.h"

// The block's one store, if it does nothing else but perhaps load what it stores; or 0.
static Value find_store(const IrFunction *function, BlockId block) {
    Value load = 0, store = 0;
    for (Value value = ir_block(function, block)->first; value != ir_block(function, block)->last;
         value = ir_at(function, value)->next) {
        const Instruction *instruction = ir_at(function, value);
        if (!has_effect(instruction) && !ir_has(instruction, OP_READS | OP_MAY_TRAP))
            continue;
        Value *access = instruction->opcode == IR_LOAD    ? &load
                        : instruction->opcode == IR_STORE ? &store
                                                          : NULL;
        if (!access || *access || !is_plain(instruction))
            return 0;
        *access = value;
    }
    return !load || stored_value_of(ir_at(function, store)) == load ? store : 0;
}

// The byte that the value is made of, as an I32; or 0.
static Value repeated_byte(CountedLoop *counted, Value value) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    Instruction filler = *ir_at(counted->function, value);
    if (filler.type == IR_I8 && is_invariant(counted, value))
        return build_resize(&counted->before, value, IR_I32, false);
    if (filler.opcode != IR_CONSTANT || ir_is_wide(filler.type) ||
        filler.integer != ir_wrap(filler.type, (uint8_t)filler.integer * ones))
        return 0;
    return ir_constant(counted->function, IR_I32, (uint8_t)filler.integer);
}

// Where a copy starts, if the value is loaded from another object; or 0.
static Value copied_array(CountedLoop *counted, Aliases *aliases, const Instruction *store) {
    const Instruction *load = ir_at(aliases->function, stored_value_of(store));
    Value start;
    if (load->opcode != IR_LOAD || ir_is_padded(load->type) ||
        is_invariant(counted, stored_value_of(store)) ||
        !is_consecutive(counted, address_of(load), load->type, &start))
        return 0;
    Extent from = extent_of(aliases, load), to = extent_of(aliases, store);
    if (from.base == to.base || may_overlap(aliases->function, &from, &to))
        return 0;
    return build_value_at(counted, address_of(load), start);
}

static bool replace_idiom(CountedLoop *counted, Aliases *aliases) {
    IrFunction *function = counted->function;
    IrBuilder *builder = &counted->before;
    Bound bound;
    Value value = counted->back.from == counted->loop->header && find_bound(counted, &bound) &&
                          has_sure_turns(&bound)
                      ? find_store(function, counted->loop->header)
                      : 0;
    Value start;
    Instruction store = *ir_at(function, value);
    IrType type = ir_type_of(function, stored_value_of(&store));
    if (!value || !is_consecutive(counted, address_of(&store), type, &start))
        return false;
    Value filler = repeated_byte(counted, stored_value_of(&store));
    Value source = filler ? filler : copied_array(counted, aliases, &store);
    const char *name = filler ? "memset" : "memcpy";
    IrSymbol *callee = source ? ir_runtime_function(name) : NULL;
    if (!callee || callee->is_defined) // this may be that very function
        return false;
    Value turns = build_immediate(builder, IR_ADD, build_further_turns(counted, &bound), 1);
    Value length = build_immediate(builder, IR_MULTIPLY, turns, ir_size(type));
    Value to = build_value_at(counted, address_of(&store), start);
    Value call = BUILD(builder, IR_CALL, function->pointer_type,
                       ir_symbol_address(function, callee), to, source, length);
    ir_at(function, call)->call = ir_new_call(function);
    ir_at(function, call)->call->library_name = name;
    ir_delete(function, value);
    return true;
}

bool replace_loop_idioms(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_CALL_FOR_LOOPS) || options.no_builtins || options.freestanding ||
        options.disabled_builtins.count)
        return false;
    Loops loops = prepare_loops(function, scratch);
    Aliases aliases = {.function = function, .scratch = scratch};
    bool has_changed = false;
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        CountedLoop counted;
        has_changed |= begin_counted_loop(&counted, function, &loops, loop) &&
                       replace_idiom(&counted, &aliases);
    }
    return has_changed;
}
