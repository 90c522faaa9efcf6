// Passing a call on without knowing its types:
//
//     void traced() { __builtin_return(__builtin_apply(real, __builtin_apply_args(), 64)); }
//
// On entry, the function saves every register that could hold an argument, and the address of those
// on the stack. The runtime library loads the registers again, copies so many bytes of the stack,
// calls, and saves every register that could hold a result. To return, it loads those.
#include "lib/c/apply.h"
#include "cc1/lower/tree/builtin/assembled.h"
#include "cc1/lower/value/passing.h"

enum { MOST_REGISTERS = 20 };

typedef struct SavedRegisters {
    IrAsmOperand operands[MOST_REGISTERS];
    int64_t offsets[MOST_REGISTERS];
    uint32_t count;
    RegisterSet all;
} SavedRegisters;

// Asks the convention for registers of one kind, until they run out.
static void list_registers(SavedRegisters *saved, ArgumentSpace *space, IrType type, int64_t offset,
                           int64_t step) {
    for (Register reg; (reg = usual_abi()->place_argument(space, type, (IrBlockArgument){0}).reg);
         offset += step) {
        saved->operands[saved->count] = (IrAsmOperand){
            ASM_REGISTER_OUTPUT, type, "r", register_name(reg, word_size()), .tied_output = -1};
        saved->offsets[saved->count++] = offset;
        saved->all |= REGISTER_BIT(reg);
    }
}

static bool has_floating_registers(const Settings *settings) {
    Feature unit = settings->processor->floating_unit;
    return unit ? settings_have(settings, unit) : target_costs->widest_vector(settings) > 0;
}

// An empty asm, which has the registers as its outputs, tells the IR what they hold.
void save_arguments(Lowering *lower) {
    IrBuilder *ir = &lower->ir;
    IrFunction *function = &lower->function;
    IrType word = function->pointer_type;
    SavedRegisters *saved = ARENA_NEW(&function->arena, SavedRegisters);
    *saved = (SavedRegisters){0};
    ArgumentSpace space = {.convention = CONVENTION_REGISTERS | CONVENTION_RESULT_POINTER};
    list_registers(saved, &space, word, ir_size(word), ir_size(word));
    if (has_floating_registers(function->settings))
        list_registers(saved, &space, target_costs->keeps_binary128_in_words ? IR_F64 : IR_F128,
                       APPLY_FLOATING_OFFSET, APPLY_FLOATING_SIZE);
    Value read = build_asm(
        lower, (IrAsm){"", saved->operands, saved->count, .read_registers = saved->all}, 0);
    Value values[MOST_REGISTERS];
    for (uint32_t i = 0; i < saved->count; i++)
        values[i] = build_result(ir, saved->operands[i].type, read, i);

    lower->state.saved_arguments = ir_new_slot(function, APPLY_ARGUMENTS_SIZE, APPLY_FLOATING_SIZE);
    Value block = ir_slot_address(function, lower->state.saved_arguments);
    for (uint32_t i = 0; i < saved->count; i++)
        build_store(ir, build_offset(ir, block, saved->offsets[i]), values[i], 0);
    // A parameter's slot that no argument claims lies where those on the stack begin.
    SlotId stacked = new_pointer_slot(lower);
    function->slots.items[stacked].is_parameter = true;
    build_store(ir, block, ir_slot_address(function, stacked), 0);
    function->calls_setjmp = true; // so that it is never inlined
}

Rvalue lower_saved_arguments(Lowering *lower, const Expr *call) {
    if (lower->function.calls_profiler && !target_is_x86(options.target))
        error_in(call->range, "'__builtin_apply_args' is not supported with -pg on this target");
    return scalar(call->type, ir_slot_address(&lower->function, lower->state.saved_arguments));
}

// The block of results lasts as long as the function.
Rvalue lower_apply(Lowering *lower, const Expr *call) {
    SlotId results = ir_new_slot(&lower->function, APPLY_RESULTS_SIZE, APPLY_FLOATING_SIZE);
    Rvalue arguments[4] = {[3] = scalar(call->type, ir_slot_address(&lower->function, results))};
    for (uint32_t i = call->argument_count; i--;)
        arguments[i] = lower_argument(lower, call, i);
    CallSite site = begin_call(lower, COUNT_OF(arguments));
    site.space.convention = 0;
    site.operands[0] = ir_symbol_address(&lower->function, ir_runtime_function("__mini_apply"));
    site.call->may_unwind = options.exceptions;
    site.should_land = options.exceptions && call_should_land(lower);
    make_call(lower, &site, VOID_TYPE, arguments, COUNT_OF(arguments), 0);
    if (site.should_land)
        branch_if_unwinding(lower, site.exception);
    return arguments[3];
}

// To the IR the function returns nothing, so it leaves the registers as the call has set them. As
// in gcc, no cleanup runs.
Rvalue lower_untyped_return(Lowering *lower, const Expr *call) {
    CALL_RUNTIME(lower, "__mini_load_results", VOID_TYPE, lower_argument(lower, call, 0));
    build_dead_end(&lower->ir, IR_RETURN);
    lower->function.calls_setjmp = true; // so that it is never inlined
    return no_value();
}
