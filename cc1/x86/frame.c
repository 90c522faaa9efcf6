// The stack frame. From high addresses to low:
//
//     the caller's stack arguments     <- the canonical frame address, a multiple of 16
//     the return address
//     the caller's %rbp                <- %rbp, if there is a frame pointer
//     callee-saved registers, and in Microsoft's convention SSE ones below them
//     the guard, buffers, other slots
//     memory from alloca
//     outgoing stack arguments         <- %rsp
//
// A frame that needs more than 16-byte alignment rounds %rsp down, and reaches its slots from
// there. On i386 all is the same with %ebp and %esp, in words of 4 bytes.
#include "cc1/machine/frame.h"
#include "cc1/ir/report.h"
#include "cc1/x86/backend.h"

typedef struct Frame {
    FrameWriter out;
    int64_t word;
    int64_t above;       // bytes from the frame address to %rsp on entry
    Register saved[R15]; // in the order of pushing, without a frame pointer
    unsigned saved_count;
    RegisterSet saved_sse;
    int64_t sse_room;   // the bytes that those take, with padding above them
    int64_t pushed;     // bytes from the frame address to the last saved register
    int64_t adjustment; // bytes that the prologue then takes from %rsp
    bool is_realigned;
} Frame;

// One that carries no argument.
static Register probing_register(const MachineFunction *function) {
    return !is_i386() ? R11 : function->ir->convention & CONVENTION_REGISTERS ? RDI : RAX;
}

static bool handles_interrupts(const MachineFunction *function) {
    return function->ir->settings->manners & HANDLES_INTERRUPTS;
}

static void choose_saved_registers(Frame *frame) {
    const MachineFunction *function = frame->out.function;
    RegisterSet saved = function->written & function->preserved & function->allocatable;
    if (!settings_have(function->ir->settings, FEATURE_SSE2)) // nor do its callees, as gcc has it
        saved &= ~SSE_REGISTERS;
    if (frame->is_realigned && function->moves_stack_pointer)
        saved |= REGISTER_BIT(target_registers.locals_pointer);
    if (!is_allowed(function->ir, MAY_SKIP_STACK_PAGES))
        saved |= REGISTER_BIT(probing_register(function)) & function->preserved;
    for (Register reg = R15; reg >= RAX; reg--)
        if (saved & REGISTER_BIT(reg))
            frame->saved[frame->saved_count++] = reg;
    frame->pushed = frame->above + frame->word * (function->has_frame_pointer + frame->saved_count);
    frame->saved_sse = saved & SSE_REGISTERS;
    if (frame->saved_sse)
        frame->sse_room =
            frame->pushed % SSE_SIZE + SSE_SIZE * __builtin_popcountll(frame->saved_sse);
    frame->pushed += frame->sse_room;
}

static void lay_out(Frame *frame) {
    MachineFunction *function = frame->out.function;
    uint64_t top = frame->is_realigned ? 0 : frame->pushed, size = lay_out_slots(function, top);
    // A function that calls nothing may keep a little below the stack pointer.
    bool is_leaf = !function->makes_calls && !function->moves_stack_pointer && !frame->is_realigned;
    // A jump through a thunk makes a call after all.
    bool has_red_zone = options.red_zone && !is_i386() && !handles_interrupts(function) &&
                        !habit_in(function->ir, BRANCH_THUNKS);
    bool fits_below = function->locals_size <= (has_red_zone ? RED_ZONE_SIZE : 0);
    frame->adjustment = is_leaf && fits_below ? 0 : (int64_t)(size - top);
    function->stack_size = frame->pushed + frame->adjustment;
    if (function->has_frame_pointer)
        settle_frame(function, RBP, frame->above + frame->word, size);
    else
        settle_frame(function, RSP, frame->pushed + frame->adjustment, size);
}

// To move %rsp by one word, a push or a pop of a register that does not matter is shorter.
static bool adjusts_by_pushing(const Frame *frame) {
    return frame->adjustment == frame->word && !is_for_debugging(frame->out.function->ir) &&
           !((frame->out.function->preserved | options.reserved_registers) & REGISTER_BIT(RCX));
}

// While probing moves %rsp by steps, a register holds its goal and the unwinder counts from there.
static void make_room(Frame *frame) {
    const MachineFunction *function = frame->out.function;
    bool probes = !is_allowed(function->ir, MAY_SKIP_STACK_PAGES) &&
                  frame->adjustment + function->frame_alignment > STACK_GUARD_SIZE;
    Register goal = probes ? probing_register(function) : RSP;
    if (probes)
        frame_add2(&frame->out, X86_LEA, in_whole(goal), at_register(RSP, -frame->adjustment, 0));
    else if (adjusts_by_pushing(frame))
        frame_add1(&frame->out, X86_PUSH, in_whole(RAX));
    else if (frame->adjustment)
        frame_add2(&frame->out, X86_SUB, in_whole(RSP), immediate(frame->adjustment));
    if (frame->adjustment && !function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET,
                   immediate(frame->pushed + frame->adjustment));
    if (frame->is_realigned)
        frame_add2(&frame->out, X86_AND, in_whole(goal),
                   immediate(-(int64_t)function->frame_alignment));
    if (!probes)
        return;
    if (!function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(goal));
    frame_add1(&frame->out, X86_PROBE, in_whole(goal));
    if (!function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(RSP));
}

static X86Opcode sse_saving_move(void) {
    return backend.stack_alignment < SSE_SIZE ? X86_MOVUPS : X86_MOVAPS;
}

static void save_sse_registers(Frame *frame) {
    frame_add2(&frame->out, X86_SUB, in_whole(RSP), immediate(frame->sse_room));
    if (!frame->out.function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(frame->pushed));
    int64_t offset = 0;
    for (RegisterSet rest = frame->saved_sse; rest; rest &= rest - 1, offset += SSE_SIZE) {
        Register reg = first_register(rest);
        frame_add2(&frame->out, sse_saving_move(), at_register(RSP, offset, SSE_SIZE),
                   in_register(reg, SSE_SIZE));
        frame_add2(&frame->out, MACHINE_CFI_OFFSET, dwarf_number(reg),
                   immediate(offset - frame->pushed));
    }
}

static void restore_sse_registers(Frame *frame) {
    int64_t offset = 0;
    for (RegisterSet rest = frame->saved_sse; rest; rest &= rest - 1, offset += SSE_SIZE)
        frame_add2(&frame->out, sse_saving_move(), in_register(first_register(rest), SSE_SIZE),
                   at_register(RSP, offset, SSE_SIZE));
    frame_add2(&frame->out, X86_ADD, in_whole(RSP), immediate(frame->sse_room));
    if (!frame->out.function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET,
                   immediate(frame->pushed - frame->sse_room));
}

static void add_profiler_call(FrameWriter *out, Operand target) {
    frame_add1(out, X86_CALL, target);
    (out->cursor ? out->cursor->previous : out->block->last)->condition = CALLS_PROFILER;
}

// For -pg. The C library's two functions keep the registers that hold arguments, and find the
// caller's caller through the frame pointer or on top of the stack. Position-independent code
// reaches them through the GOT, because binding one lazily would not keep those registers.
static void call_profiler(Frame *frame, const char *name) {
    Operand entry = at_symbol(ANCHOR_GOT, ir_runtime_function(name), frame->word);
    if (options.code_model == CODE_FIXED)
        entry = (Operand){.kind = OPERAND_FUNCTION, .symbol = entry.symbol};
    if (!is_i386() || options.code_model == CODE_FIXED) {
        add_profiler_call(&frame->out, entry);
        return;
    }
    if (options.profiling.precedes_prologue && !ir_has_errors())
        report_in_function(SEVERITY_ERROR, frame->out.function->ir, 0,
                           "-mfentry is not supported in position-independent code for i386");
    entry.name[BASE] = entry.real[BASE] = RBX;
    frame_add1(&frame->out, X86_PUSH, in_whole(RBX));
    frame_add1(&frame->out, X86_FIND_GOT, in_whole(RBX));
    add_profiler_call(&frame->out, entry);
    frame_add1(&frame->out, X86_POP, in_whole(RBX));
}

static bool needs_branch_mark(const IrFunction *function) {
    unsigned manners = function->settings->manners;
    return options.mark_branch_targets && !(manners & LACKS_BRANCH_MARK) &&
           (manners & REQUESTS_BRANCH_MARK || !habit_in(function, MARKS_ONLY_ON_REQUEST));
}

static void add_opening(FrameWriter *out) {
    if (needs_branch_mark(out->function->ir))
        frame_add0(out, branch_target_mark());
    if (out->function->ir->calls_profiler && options.profiling.precedes_prologue)
        call_profiler((Frame *)out, "__fentry__");
}

static void add_prologue(FrameWriter *out) {
    Frame *frame = (Frame *)out;
    MachineFunction *function = frame->out.function;
    int64_t depth = frame->above;
    if (depth > frame->word)
        frame_add1(out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth));
    if (function->has_frame_pointer) {
        frame_add1(&frame->out, X86_PUSH, in_whole(RBP));
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth += frame->word));
        frame_add2(&frame->out, MACHINE_CFI_OFFSET, dwarf_number(RBP), immediate(-depth));
        frame_add2(&frame->out, X86_MOV, in_whole(RBP), in_whole(RSP));
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_REGISTER, dwarf_number(RBP));
        if (function->ir->calls_profiler && !options.profiling.precedes_prologue)
            call_profiler(frame, "mcount");
    }
    for (unsigned i = 0; i < frame->saved_count; i++) {
        frame_add1(&frame->out, X86_PUSH, in_whole(frame->saved[i]));
        depth += frame->word;
        if (!function->has_frame_pointer)
            frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth));
        frame_add2(&frame->out, MACHINE_CFI_OFFSET, dwarf_number(frame->saved[i]),
                   immediate(-depth));
    }
    if (frame->saved_sse)
        save_sse_registers(frame);
    make_room(frame);
    if (frame->is_realigned && function->moves_stack_pointer)
        frame_add2(&frame->out, X86_MOV, in_whole(target_registers.locals_pointer), in_whole(RSP));
    if (handles_interrupts(function)) // the ABI promises that string instructions count upwards
        frame_add0(out, X86_CLD);
}

static void add_epilogue(FrameWriter *out) {
    Frame *frame = (Frame *)out;
    const MachineFunction *function = frame->out.function;
    bool is_moved = frame->is_realigned || function->moves_stack_pointer;
    bool uses_leave = function->has_frame_pointer && !frame->saved_count && !frame->saved_sse &&
                      (frame->adjustment || is_moved);
    int64_t depth = frame->pushed;
    if (is_moved && !uses_leave)
        frame_add2(&frame->out, X86_LEA, in_whole(RSP),
                   at_register(RBP, frame->above + frame->word - depth, 0));
    else if (adjusts_by_pushing(frame) && !uses_leave &&
             frame->out.cursor->opcode == MACHINE_RETURN)
        frame_add1(&frame->out, X86_POP, in_whole(RCX));
    else if (frame->adjustment && !uses_leave)
        frame_add2(&frame->out, X86_ADD, in_whole(RSP), immediate(frame->adjustment));
    if (frame->adjustment && !function->has_frame_pointer)
        frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth));
    if (frame->saved_sse)
        restore_sse_registers(frame);
    depth -= frame->sse_room;
    for (unsigned i = frame->saved_count; i--;) {
        frame_add1(&frame->out, X86_POP, in_whole(frame->saved[i]));
        if (!function->has_frame_pointer)
            frame_add1(&frame->out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(depth -= frame->word));
    }
    if (!function->has_frame_pointer)
        return;
    if (uses_leave)
        frame_add0(&frame->out, X86_LEAVE);
    else
        frame_add1(&frame->out, X86_POP, in_whole(RBP));
    frame_add2(&frame->out, MACHINE_CFI_DEF_CFA, dwarf_number(RSP), immediate(frame->above));
}

static void add_interrupt_epilogue(FrameWriter *out) {
    const Frame *frame = (Frame *)out;
    add_epilogue(out);
    if (frame->above > frame->word) { // the error code
        frame_add2(out, X86_ADD, in_whole(RSP), immediate(frame->word));
        frame_add1(out, MACHINE_CFI_DEF_CFA_OFFSET, immediate(frame->word));
    }
    out->cursor->opcode = is_i386() ? X86_IRET : X86_IRETQ;
    out->cursor->operand_count = 0;
}

static void mark_popping_calls(const MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next)
        for (MachineInstruction *at = block->first; at; at = at->next)
            if (at->opcode == X86_CALL && at->operand_count > 1)
                at->condition |= MOVES_FRAME_BASE;
}

static void settle_calls(const MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next)
        for (MachineInstruction *at = block->first; at; at = at->next)
            if (at->opcode == X86_CALL_REGISTER)
                at->opcode = X86_CALL;
}

void x86_build_frame(MachineFunction *function) {
    bool has_error_code = handles_interrupts(function) && function->ir->parameters.count > 1;
    Frame frame = {{.function = function},
                   word_size(),
                   word_size() * (1 + has_error_code),
                   .is_realigned = is_realigned(function)};
    if (branches_to_registers(function->ir))
        settle_calls(function);
    if (!is_for_debugging(function->ir))
        x86_reuse_flags(function);
    if (function->widest_vector > SSE_SIZE)
        x86_clear_upper_halves(function);
    if (is_i386() && !function->has_frame_pointer && (options.unwind_tables || options.debug_level))
        mark_popping_calls(function);
    choose_saved_registers(&frame);
    lay_out(&frame);
    write_frame(&frame.out,
                &(FrameCode){add_opening, add_prologue,
                             handles_interrupts(function) ? add_interrupt_epilogue : add_epilogue},
                frame.pushed + frame.adjustment > frame.word);
}
