// -fexceptions: running cleanups when an exception, or the end of a thread, unwinds the stack.
//
// The unwinder leaves frames one by one. If a table lists the call that a frame is waiting in, it
// restores that frame's registers, just as a return would, and resumes it with the exception in a
// register. So to the IR such a call simply returns, with one more result. We say that it lands:
//
//     { int lock __attribute__((cleanup(unlock))); work(); }
//
//         call work, which lands
//         if its exception is not null, keep it and go to pad
//         call unlock
//         ...
//     pad:
//         call unlock
//         call _Unwind_Resume with the exception, to go on unwinding
//
// These are ordinary branches, so no pass and no allocator needs to know of hidden ways out of a
// call. Each cleanup has one pad, which leads on to that of the next one out.
//
// Under -fnon-call-exceptions a signal handler may unwind from any instruction that traps. A
// function with cleanups is then not optimised, so all that its pads need is in the frame. It
// starts with a call that does nothing but land, and the table gives that landing to the whole
// body, up to a second such call. A hidden variable follows the cleanups in force, and says which
// pad to go on to.
#include "cc1/lower/tree/tree.h"
#include "cc1/lower/value/passing.h"

static Value kept_exception(Lowering *lower) {
    return ir_slot_address(&lower->function, lower->state.exception);
}

// The pad of the first of these cleanups that calls a function, or else the one that resumes.
static BlockId pad_for(Lowering *lower, Cleanup *cleanups) {
    Cleanup *cleanup = first_cleanup_call(cleanups);
    if (!cleanup)
        return lower->state.resume;
    if (!cleanup->landing_pad) {
        cleanup->landing_pad = new_block(lower);
        VECTOR_PUSH(lower->landings, cleanup);
    }
    return cleanup->landing_pad;
}

void branch_if_unwinding(Lowering *lower, Value exception) {
    IrBuilder *ir = &lower->ir;
    if (!ir->block)
        return;
    if (!lower->state.resume) {
        lower->state.resume = new_block(lower);
        lower->state.exception = new_pointer_slot(lower);
    }
    BlockId landed = new_block(lower), returned = new_block(lower);
    build_branch(ir, exception, landed, returned, LIKELY_FALSE);
    build_join(ir, landed);
    build_store(ir, kept_exception(lower), exception, 0);
    build_jump(ir, lower->state.current_pad ? lower->state.choice_of_pad
                                            : pad_for(lower, lower->state.cleanups));
    build_join(ir, returned);
}

// ---- Landing from any instruction

static Value call_only_to_land(Lowering *lower) {
    CallSite site = begin_call(lower, 0);
    site.operands[0] = ir_symbol_address(&lower->function, ir_runtime_function("__mini_landing"));
    site.should_land = site.call->may_unwind = true;
    make_call(lower, &site, VOID_TYPE, NULL, 0, 0);
    return site.exception;
}

void store_current_pad(Lowering *lower) {
    Value pad = integer_constant(lower, IR_I32, pad_for(lower, lower->state.cleanups));
    build_store(&lower->ir, ir_slot_address(&lower->function, lower->state.current_pad), pad, 0);
}

void begin_landing_anywhere(Lowering *lower) {
    FunctionState *state = &lower->state;
    lower->function.lands_anywhere = lower->function.calls_setjmp = true;
    state->current_pad = new_pointer_slot(lower);
    state->choice_of_pad = new_block(lower);
    store_current_pad(lower); // which matches no pad yet
    branch_if_unwinding(lower, call_only_to_land(lower));
}

// The epilogue takes the frame apart, so it must not land.
void end_landing_anywhere(Lowering *lower) {
    call_only_to_land(lower);
}

static void choose_pad(Lowering *lower) {
    IrBuilder *ir = &lower->ir;
    build_enter(ir, lower->state.choice_of_pad);
    end_landing_anywhere(lower); // in case the body never returns
    Value slot = ir_slot_address(&lower->function, lower->state.current_pad);
    for (size_t i = 0; i < lower->landings.count; i++) {
        BlockId pad = lower->landings.items[i]->landing_pad, next = new_block(lower);
        Value is_it = build_compare_immediate(ir, IF_EQUAL, build_load(ir, IR_I32, slot, 0), pad);
        build_branch(ir, is_it, pad, next, EVEN_ODDS);
        build_join(ir, next);
    }
    build_jump(ir, lower->state.resume);
    lower->state.current_pad = 0;
}

// ---- The pads

static void resume_unwinding(Lowering *lower) {
    Rvalue exception = scalar(ADDRESS_TYPE, build_load(&lower->ir, lower->function.pointer_type,
                                                       kept_exception(lower), 0));
    CallSite site = begin_call(lower, 1);
    site.operands[0] = ir_symbol_address(&lower->function, ir_runtime_function("_Unwind_Resume"));
    site.call->effects = EFFECT_NO_RETURN;
    site.call->may_unwind = true;
    make_call(lower, &site, &basic_types[TYPE_VOID], &exception, 1, 0);
}

void lower_landing_pads(Lowering *lower) {
    if (!lower->state.resume)
        return;
    size_t live_slots = lower->live_slots.count;
    if (lower->state.current_pad)
        choose_pad(lower);
    for (size_t i = 0; i < lower->landings.count; i++) { // each may add another
        const Cleanup *cleanup = lower->landings.items[i];
        build_enter(&lower->ir, cleanup->landing_pad);
        run_cleanup(lower, cleanup);
        build_jump(&lower->ir, pad_for(lower, cleanup->outer));
    }
    build_enter(&lower->ir, lower->state.resume);
    resume_unwinding(lower);
    lower->landings.count = 0;
    // The pads use variables whose lifetimes have been ended. Their own temporaries are given no
    // end, so that they share memory with none of those.
    lower->live_slots.count = live_slots;
}
