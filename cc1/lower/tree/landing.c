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
    build_jump(ir, pad_for(lower, lower->state.cleanups));
    build_join(ir, returned);
}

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
